/* Multiplies two matrices with the textbook OpenCL kernel, checks every element against a product
 * computed on the host, and prints the speed. Nothing here is particular to Sorrel: it runs on the
 * first platform that the ICD loader finds. */
#include "setup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { N = 768 };

static const char *source =
    "kernel void multiply(global const float *a, global const float *b, global float *c, int n) {\n"
    "    int column = get_global_id(0), row = get_global_id(1);\n"
    "    float sum = 0;\n"
    "    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];\n"
    "    c[row * n + column] = sum;\n"
    "}\n";

static float a[N][N], b[N][N], product[N][N];

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + 1e-9 * now.tv_nsec;
}

/* Small whole numbers, whose sums are exact in any order. */
static void fill(float matrix[N][N]) {
    for (int row = 0; row < N; row++)
        for (int column = 0; column < N; column++) matrix[row][column] = rand() % 17 - 8;
}

/* The best time of a second's worth of launches, since a platform may tune a kernel as it runs. */
static double time_kernel(cl_command_queue queue, cl_kernel kernel) {
    const size_t range[] = {N, N};
    double best = INFINITY, deadline = seconds() + 1, start;
    while ((start = seconds()) < deadline) {
        check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, range, NULL, 0, NULL, NULL), "launch");
        check(clFinish(queue), "run the kernel");
        double elapsed = seconds() - start;
        if (elapsed < best) best = elapsed;
    }
    return best;
}

/* Leaves the result in `product` and returns the time of one launch. */
static double multiply(const Setup *setup) {
    cl_mem buffers[] = {setup_buffer(setup, sizeof a, a), setup_buffer(setup, sizeof b, b),
                        setup_buffer(setup, sizeof product, product)};
    for (int i = 0; i < 3; i++)
        check(clSetKernelArg(setup->kernel, i, sizeof(cl_mem), &buffers[i]), "pass a buffer");
    check(clSetKernelArg(setup->kernel, 3, sizeof(cl_int), &(cl_int){N}), "pass the size");

    double time = time_kernel(setup->queue, setup->kernel);
    check(clEnqueueReadBuffer(setup->queue, buffers[2], CL_TRUE, 0, sizeof product, product, 0,
                              NULL, NULL),
          "read the product");
    for (int i = 0; i < 3; i++) clReleaseMemObject(buffers[i]);
    return time;
}

static int count_wrong_elements(void) {
    int wrong = 0;
    for (int row = 0; row < N; row++) {
        float expected[N] = {0};
        for (int k = 0; k < N; k++)
            for (int column = 0; column < N; column++) expected[column] += a[row][k] * b[k][column];
        for (int column = 0; column < N; column++)
            wrong += product[row][column] != expected[column];
    }
    return wrong;
}

int main(void) {
    fill(a);
    fill(b);
    Setup setup = setup_create(0, source, "multiply");
    printf("%s on %s\n", setup.platform_name, setup.device_name);
    double time = multiply(&setup);
    setup_release(&setup);
    int wrong = count_wrong_elements();
    if (wrong) {
        fprintf(stderr, "%d of %d elements are wrong\n", wrong, N * N);
        return EXIT_FAILURE;
    }
    printf("%d x %d matrix product: all elements right, %.2f ms, %.0f GFLOP/s\n", N, N, time * 1e3,
           2e-9 * N * N * N / time);
    return EXIT_SUCCESS;
}
