/* Many threads build, launch, wait, call back and release at once, on objects that they share. */
#include "support/registry.h"

#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 16, ROUNDS = 150, QUEUES = 4, COUNT = 1 << 14 };

static const char source[] = "kernel void add(global int *p, int n) { p[get_global_id(0)] += n; }";

static struct {
    cl_command_queue queues[QUEUES];
    cl_program program;
    atomic_int errors, callbacks_due;
} shared;

static void note(cl_int status) { shared.errors += status != CL_SUCCESS; }

static void open_gate(cl_event event G_GNUC_UNUSED, cl_int status, void *gate) {
    note(clSetUserEventStatus(gate, status));
    note(clReleaseEvent(gate));
    shared.callbacks_due--;
}

static void count_destruction(cl_mem buffer G_GNUC_UNUSED, void *unused G_GNUC_UNUSED) {
    shared.callbacks_due--;
}

/* Launches on any queue after `before`, and returns a user event that a callback completes. */
static cl_event launch_after(cl_event before, cl_kernel kernel, GRand *random) {
    cl_command_queue queue = shared.queues[g_rand_int_range(random, 0, QUEUES)];
    cl_event launched, gate = clCreateUserEvent(fixture.context, NULL);
    size_t count = g_rand_boolean(random) ? COUNT : 1;
    note(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, before != NULL,
                                before ? &before : NULL, &launched));
    note(clRetainEvent(gate));
    shared.callbacks_due++;
    note(clSetEventCallback(launched, CL_COMPLETE, open_gate, gate));
    note(clReleaseEvent(launched));
    if (before) note(clReleaseEvent(before));
    return gate;
}

static cl_kernel new_kernel(bool builds) {
    if (!builds) return clCreateKernel(shared.program, "add", NULL);
    cl_program program =
        clCreateProgramWithSource(fixture.context, 1, (const char *[]){source}, NULL, NULL);
    note(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "add", NULL);
    note(clReleaseProgram(program));
    return kernel;
}

static void run_round(GRand *random, bool builds) {
    cl_kernel kernel = new_kernel(builds);
    cl_mem buffer = clCreateBuffer(fixture.context, CL_MEM_COPY_HOST_PTR, COUNT * sizeof(cl_int),
                                   (cl_int[COUNT]){0}, NULL);
    shared.callbacks_due++;
    note(clSetMemObjectDestructorCallback(buffer, count_destruction, NULL));
    note(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    cl_event last = NULL;
    cl_int expected = 0, sum = -1;
    for (cl_int step = g_rand_int_range(random, 1, 6); step > 0; step--) {
        note(clSetKernelArg(kernel, 1, sizeof step, &step));
        last = launch_after(last, kernel, random);
        expected += step;
    }
    note(clReleaseKernel(kernel));
    cl_command_queue queue = shared.queues[g_rand_int_range(random, 0, QUEUES)];
    note(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof sum, &sum, 1, &last, NULL));
    note(sum - expected);
    note(clReleaseEvent(last) | clReleaseMemObject(buffer));
    if (builds) note(clFinish(queue));
}

static void *run_rounds(void *seed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(GPOINTER_TO_UINT(seed));
    for (int round = 0; round < ROUNDS; round++) run_round(random, round % 10 == 9);
    return NULL;
}

TEST(threads_share_everything) {
    shared.program = fixture_program(source, NULL);
    for (int i = 0; i < QUEUES; i++)
        shared.queues[i] = clCreateCommandQueue(
            fixture.context, fixture.device, i % 2 * CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_rounds, GINT_TO_POINTER(i)), 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    for (int i = 0; i < QUEUES; i++) assert_cl(clReleaseCommandQueue(shared.queues[i]));
    assert_cl(clReleaseProgram(shared.program));
    assert_int_equal(shared.errors, 0);
    while (shared.callbacks_due) g_usleep(1000);
}
