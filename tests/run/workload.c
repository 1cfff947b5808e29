/* A program for `sorrel run` to run. Its arguments are steps, which it takes in order:
 *
 *   launch=N   builds a kernel and launches it N times, between a write, a fill and a read
 *   name=NAME  gives later kernels this name
 *   starve     has later steps use up the descriptors, after their first thousand launches
 *   parallel   launches long kernels on an out-of-order queue
 *   fork       takes the remaining steps in a child and then in the parent
 *   overrun    launches a kernel that writes far outside its buffer
 *   pause      prints its process id and waits for a signal
 */
#include <CL/cl.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ITEMS = 64, PARALLEL_LAUNCHES = 16, DESCRIPTORS = 256 };

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_mem buffer;
static cl_uint numbers[ITEMS];
static const char *name = "count";
static bool starves;

static void check(cl_int status) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "OpenCL error %d\n", status);
    exit(EXIT_FAILURE);
}

static void start(void) {
    cl_platform_id platform;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);
    buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
}

static void use_up_descriptors(void) {
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){DESCRIPTORS, DESCRIPTORS});
    while (dup(STDERR_FILENO) >= 0) continue;
}

static void launch(cl_command_queue on, const char *body, long count) {
    g_autofree char *source = g_strdup_printf(
        "kernel void %s(global uint *out) { size_t i = get_global_id(0); %s; }", name, body);
    cl_program program =
        clCreateProgramWithSource(context, 1, (const char *[]){source}, NULL, NULL);
    check(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    for (long i = 0; i < count; i++) {
        check(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &(size_t){ITEMS}, &(size_t){16}, 0, NULL,
                                     NULL));
        if (i % 1000 == 999) check(clFinish(on));
        if (i == 999 && starves) use_up_descriptors();
    }
    check(clFinish(on));
    clReleaseKernel(kernel);
    clReleaseProgram(program);
}

static void count_to(long count) {
    check(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof numbers, numbers, 0, NULL, NULL));
    check(clEnqueueFillBuffer(queue, buffer, "", 1, 0, sizeof numbers, 0, NULL, NULL));
    launch(queue, "out[i]++", count);
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL));
    g_assert_cmpuint(numbers[ITEMS - 1], ==, count);
}

static void launch_in_parallel(void) {
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES,
                                              CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    cl_command_queue unordered =
        clCreateCommandQueueWithProperties(context, device, properties, NULL);
    launch(unordered, "uint x = i; for (int n = 0; n < 100000; n++) x = x * x + n; out[i] = x",
           PARALLEL_LAUNCHES);
    clReleaseCommandQueue(unordered);
}

static void fork_and_wait(void) {
    int status = 0;
    if (fork()) wait(&status);
    g_assert_cmpint(status, ==, 0);
}

static void take_step(const char *step, const char *value) {
    if (g_str_equal(step, "launch")) count_to(strtol(value, NULL, 10));
    if (g_str_equal(step, "name")) name = value;
    if (g_str_equal(step, "starve")) starves = true;
    if (g_str_equal(step, "parallel")) launch_in_parallel();
    if (g_str_equal(step, "fork")) fork_and_wait();
    if (g_str_equal(step, "overrun")) launch(queue, "out[i + (1ul << 58)] = 1", 1);
    if (g_str_equal(step, "pause")) {
        dprintf(STDOUT_FILENO, "%d\n", getpid());
        pause();
    }
}

int main(int argc, char **argv) {
    start();
    for (int i = 1; i < argc; i++) {
        const char *step = strsep(&argv[i], "=");
        take_step(step, argv[i]);
    }
    return EXIT_SUCCESS;
}
