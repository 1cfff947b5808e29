/* Launches, events, threads, and the costs of the whole process. */
#include "rows.h"

#include <CL/cl_ext.h>
#include <err.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { THREADS = 4 };

#define COUNTING_KERNEL "kernel void run(global int *counts) { counts[get_global_id(0)]++; }\n"
static const char counting[] = "//! global 256\n" COUNTING_KERNEL;

static cl_command_queue new_queue(const Rig *rig, cl_command_queue_properties flags) {
    cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, flags, 0};
    return clCreateCommandQueueWithProperties(CONTEXT, rig->workload.device, properties, NULL);
}

/* Takes over the handle `before`, if there is one. */
static cl_event launch_after(const Rig *rig, cl_command_queue queue, cl_event before) {
    cl_event event;
    CHECK(clEnqueueNDRangeKernel(queue, rig->workload.kernel, 1, NULL, rig->workload.global, NULL,
                                 before != NULL, before ? &before : NULL, &event));
    if (before) CHECK(clReleaseEvent(before));
    return event;
}

static void await(cl_event event) {
    CHECK(clWaitForEvents(1, &event));
    CHECK(clReleaseEvent(event));
}

STEP(launch, workload_launch(&rig->workload, MAX(rig->size, 1)))
STEP(launch_with_event, await(launch_after(rig, QUEUE, NULL)))
STEP(set_argument, CHECK(clSetKernelArg(rig->workload.kernel, 0, sizeof(cl_mem), &rig->to.memory)))
STEP(create_queue, CHECK(clReleaseCommandQueue(new_queue(rig, 0))))
STEP(create_context,
     CHECK(clReleaseContext(clCreateContext(NULL, 1, &rig->workload.device, NULL, NULL, NULL))))

static void create_kernel(Rig *rig) {
    cl_program program;
    CHECK(clGetKernelInfo(rig->workload.kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program,
                          NULL));
    CHECK(clReleaseKernel(clCreateKernel(program, "run", NULL)));
}

static void set_user_event(Rig *rig) {
    cl_event event = clCreateUserEvent(CONTEXT, NULL);
    CHECK(clSetUserEventStatus(event, CL_COMPLETE));
    await(event);
}

static void launch_profiled(Rig *rig) {
    static cl_command_queue queue;
    if (!queue) queue = new_queue(rig, CL_QUEUE_PROFILING_ENABLE);
    cl_event event = launch_after(rig, queue, NULL);
    cl_ulong end;
    CHECK(clWaitForEvents(1, &event));
    CHECK(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK(clReleaseEvent(event));
}

static void raise_flag(cl_event event G_GNUC_UNUSED, cl_int status G_GNUC_UNUSED, void *flag) {
    atomic_store((atomic_bool *)flag, true);
}

static void launch_with_callback(Rig *rig) {
    atomic_bool called = false;
    cl_event event = launch_after(rig, QUEUE, NULL);
    CHECK(clSetEventCallback(event, CL_COMPLETE, raise_flag, &called));
    await(event);
    while (!called) g_thread_yield();
}

/* A chain that alternates between two queues, held back until all of it is enqueued. */
static void run_chain(Rig *rig, cl_command_queue even, cl_command_queue odd) {
    cl_event gate = clCreateUserEvent(CONTEXT, NULL), last = gate;
    CHECK(clRetainEvent(gate));
    for (size_t i = 0; i < rig->size; i++) last = launch_after(rig, i % 2 ? odd : even, last);
    CHECK(clFlush(even));
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    await(last);
    await(gate);
}

static void chain_across_queues(Rig *rig) {
    static cl_command_queue other;
    if (!other) other = new_queue(rig, 0);
    run_chain(rig, QUEUE, other);
}

static void chain_out_of_order(Rig *rig) {
    static cl_command_queue queue;
    if (!queue) queue = new_queue(rig, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    run_chain(rig, queue, queue);
}

/* Writes, launches and reads with a queue, a kernel and a buffer of its own. */
static void *serve_requests(void *shared) {
    const Rig *rig = shared;
    static GMutex cloning;
    g_mutex_lock(&cloning);
    cl_kernel kernel = clCloneKernel(rig->workload.kernel, NULL);
    g_mutex_unlock(&cloning);
    cl_int counts[256] = {0};
    cl_command_queue queue = new_queue(rig, 0);
    cl_mem buffer = clCreateBuffer(CONTEXT, 0, sizeof counts, NULL, NULL);
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    for (size_t i = 0; i < rig->size; i++) {
        CHECK(clEnqueueWriteBuffer(queue, buffer, false, 0, sizeof counts, counts, NO_EVENTS));
        CHECK(
            clEnqueueNDRangeKernel(queue, kernel, 1, NULL, rig->workload.global, NULL, NO_EVENTS));
        CHECK(clEnqueueReadBuffer(queue, buffer, true, 0, sizeof counts, counts, NO_EVENTS));
    }
    CHECK(clReleaseMemObject(buffer));
    CHECK(clReleaseKernel(kernel));
    CHECK(clReleaseCommandQueue(queue));
    return GINT_TO_POINTER(counts[0]);
}

static void serve_from_threads(Rig *rig) {
    GThread *threads[THREADS];
    for (int i = 0; i < THREADS; i++) threads[i] = g_thread_new(NULL, serve_requests, rig);
    for (int i = 0; i < THREADS; i++)
        if (GPOINTER_TO_SIZE(g_thread_join(threads[i])) != rig->size)
            errx(EXIT_FAILURE, "requests were lost");
}

#define EXTENSION(name) ((name##_fn)clGetExtensionFunctionAddressForPlatform(platform, #name))

static void replay(Rig *rig) {
    static cl_command_buffer_khr commands;
    static clEnqueueCommandBufferKHR_fn enqueue;
    if (!commands) {
        cl_platform_id platform;
        CHECK(clGetPlatformIDs(1, &platform, NULL));
        enqueue = EXTENSION(clEnqueueCommandBufferKHR);
        if ((rig->is_absent = !enqueue)) return;
        commands = EXTENSION(clCreateCommandBufferKHR)(1, &QUEUE, NULL, NULL);
        for (size_t i = 0; i < rig->size; i++)
            CHECK(EXTENSION(clCommandNDRangeKernelKHR)(commands, NULL, NULL, rig->workload.kernel,
                                                       1, NULL, rig->workload.global, NULL,
                                                       NO_EVENTS, NULL));
        CHECK(EXTENSION(clFinalizeCommandBufferKHR)(commands));
    }
    CHECK(enqueue(0, NULL, commands, NO_EVENTS));
    CHECK(clFinish(QUEUE));
}

static const char printing[] =
    "kernel void run(global int *unused) {\n"
    "    int i = get_global_id(0);\n"
    "    printf(\"item %4d has %8.3f in %s\\n\", i, i * 0.37f, \"store\");\n"
    "}";

static void print_lines(Rig *rig) {
    static bool is_diverted;
    if (!is_diverted) is_diverted = dup2(memfd_create("lines", 0), STDOUT_FILENO) >= 0;
    RUN(NDRangeKernel, rig->workload.kernel, 1, NULL, &rig->size, NULL);
    fflush(stdout);
    size_t expected = rig->size * strlen("item 1234 has 1234.567 in store\n");
    if ((size_t)lseek(STDOUT_FILENO, 0, SEEK_CUR) != expected) errx(EXIT_FAILURE, "text was lost");
    lseek(STDOUT_FILENO, 0, SEEK_SET);
}

/* Its first kernel is named after the time, so that no cache has it. */
static void build_many_use_one(Rig *rig) {
    g_autoptr(GString) source = g_string_new(COUNTING_KERNEL);
    g_string_append_printf(source, "kernel void at%" G_GINT64_FORMAT "() {}\n", g_get_real_time());
    for (size_t i = 2; i < rig->size; i++)
        g_string_append_printf(
            source,
            "kernel void unused%zu(global float *x, int n) {\n"
            "    size_t i = get_global_id(0);\n"
            "    for (int k = 0; k < n; k++) x[i] += exp(x[k] * %zu) / (k + 1);\n"
            "}\n",
            i, i);
    workload_build(&rig->workload, source->str);
    workload_describe(&rig->workload, counting);
    set_argument(rig);
    workload_launch(&rig->workload, 1);
}

static double peak_mebibytes(Rig *rig G_GNUC_UNUSED) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss / K;
}

/* Microseconds of processor time for each second of sleep, once things have had time to settle. */
static double idle_cost(Rig *rig G_GNUC_UNUSED) {
    const gulong pause = G_USEC_PER_SEC / 5;
    g_usleep(pause / 10);
    clock_t start = clock();
    g_usleep(pause);
    return (double)(clock() - start) * G_USEC_PER_SEC / pause;
}

const Call launch_calls[] = {
    {"svm launches", launch, {1, 100}, .to = SVM, counting},
    {"create context", .step = create_context},
    {"create queue", .step = create_queue},
    {"create kernel", create_kernel, .to = BUFFER, counting},
    {"set argument", set_argument, .to = BUFFER, counting},
    {"event of the user", .step = set_user_event},
    {"event of a launch", launch_with_event, .to = BUFFER, counting},
    {"event profiled", launch_profiled, .to = BUFFER, counting},
    {"event callback", launch_with_callback, .to = BUFFER, counting},
    {"events, two queues", chain_across_queues, {2, 100}, .to = BUFFER, counting},
    {"events, any order", chain_out_of_order, {100}, .to = BUFFER, counting},
    {"threads' requests", serve_from_threads, {200}, .to = BUFFER, counting},
    {"replay launches", replay, {1, 100}, .to = BUFFER, counting},
    {"printf lines", print_lines, {1, 4 * K}, .to = BUFFER, printing},
    {"program of kernels", build_many_use_one, {2, 200}, .to = BUFFER},
    {"process peak, MiB", launch, .to = BUFFER, counting, peak_mebibytes},
    {"process idle, us/s", launch, .to = BUFFER, counting, idle_cost},
    {0},
};
