/* Multiplies two matrices with the textbook OpenCL kernel, checks every element against a product
 * computed on the host, and prints the speed. Nothing here is particular to Sorrel: it runs on the
 * first platform that the ICD loader finds. */
#include <CL/cl.h>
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

static void check(cl_int status, const char *step) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "Could not %s: OpenCL error %d\n", step, status);
    exit(EXIT_FAILURE);
}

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

static cl_device_id first_device(void) {
    cl_platform_id platform;
    cl_device_id device;
    char platform_name[256], device_name[256];
    check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL), "find a device");
    check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL),
          "name the platform");
    check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof device_name, device_name, NULL),
          "name the device");
    printf("%s on %s\n", platform_name, device_name);
    return device;
}

static cl_kernel build_kernel(cl_context context) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status, "create the program");
    check(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), "build the program");
    cl_kernel kernel = clCreateKernel(program, "multiply", &status);
    check(status, "create the kernel");
    clReleaseProgram(program);
    return kernel;
}

static cl_mem pass_matrix(cl_context context, cl_kernel kernel, cl_uint index, float matrix[N][N]) {
    cl_int status;
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(float[N][N]), matrix, &status);
    check(status, "create a buffer");
    check(clSetKernelArg(kernel, index, sizeof buffer, &buffer), "pass a buffer");
    return buffer;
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
static double multiply_on(cl_device_id device) {
    cl_int status;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "create a context");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
    check(status, "create a queue");
    cl_kernel kernel = build_kernel(context);
    cl_mem buffers[] = {pass_matrix(context, kernel, 0, a), pass_matrix(context, kernel, 1, b),
                        pass_matrix(context, kernel, 2, product)};
    check(clSetKernelArg(kernel, 3, sizeof(cl_int), &(cl_int){N}), "pass the size");

    double time = time_kernel(queue, kernel);
    check(
        clEnqueueReadBuffer(queue, buffers[2], CL_TRUE, 0, sizeof product, product, 0, NULL, NULL),
        "read the product");

    for (int i = 0; i < 3; i++) clReleaseMemObject(buffers[i]);
    clReleaseKernel(kernel);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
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
    double time = multiply_on(first_device());
    int wrong = count_wrong_elements();
    if (wrong) {
        fprintf(stderr, "%d of %d elements are wrong\n", wrong, N * N);
        return EXIT_FAILURE;
    }
    printf("%d x %d matrix product: all elements right, %.2f ms, %.0f GFLOP/s\n", N, N, time * 1e3,
           2e-9 * N * N * N / time);
    return EXIT_SUCCESS;
}
