#include "tests.h"

#include <stdlib.h>

cl_device_id cpu;
cl_command_queue cpu_queue;

static int open_both(void **state) {
    cl_int status;
    fixture_open(state);
    fixture_close(state);
    assert_cl(clGetDeviceIDs(fixture.platform, CL_DEVICE_TYPE_CPU, 1, &cpu, NULL));
    fixture.context =
        clCreateContext(NULL, 2, (cl_device_id[]){fixture.device, cpu}, NULL, NULL, &status);
    assert_cl(status);
    fixture.queue = clCreateCommandQueue(fixture.context, fixture.device, 0, &status);
    assert_cl(status);
    cpu_queue = clCreateCommandQueue(fixture.context, cpu, 0, &status);
    assert_cl(status);
    return 0;
}

static int close_both(void **state) {
    assert_cl(clReleaseCommandQueue(cpu_queue));
    return fixture_close(state);
}

cl_kernel gpu_kernel(const char *name) {
    g_autofree char *source = NULL;
    assert_true(g_file_get_contents(TEST_SOURCE_DIR "/kernels.cl", &source, NULL, NULL));
    return fixture_kernel(source, "-cl-std=CL3.0", name);
}

void expect_ints(cl_mem buffer, size_t count, cl_int value) {
    g_autofree cl_int *seen = g_new(cl_int, count);
    fixture_read(buffer, seen, count * sizeof *seen);
    for (size_t i = 0; i < count; i++) assert_int_equal(seen[i], value);
}

static void linger(void) { g_usleep(G_USEC_PER_SEC / 5); }

/* The driver's assembler is at work on a tuned kernel while exit() runs the library destructors. */
static int exit_while_tuning(void) {
    setenv("CUDA_CACHE_DISABLE", "1", true);
    assert_int_equal(atexit(linger), 0);
    fixture_open(NULL);
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_double));
    cl_kernel kernels[8];
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(kernels); i++) {
        cl_kernel *kernel = &kernels[i % G_N_ELEMENTS(kernels)];
        if (i < G_N_ELEMENTS(kernels)) *kernel = gpu_kernel("chain_functions");
        fixture_arguments(*kernel, VALUE(buffer));
        fixture_launch(*kernel, .global = {1});
    }
    linger(); /* By now the worker has answered, and only assembling is left. */
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    setenv("SORREL_DEVICES", "gpu,cpu", true);
    if (argc > 1 && g_str_equal(argv[1], "exit")) return exit_while_tuning();
    int failures = registry_run("kernels/*", open_both, close_both);
    return failures + registry_run("memory/*", open_both, close_both) != 0;
}
