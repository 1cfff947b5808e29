#include "setup.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_DEVICES = 64 };

void check(cl_int status, const char *step) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "Could not %s: OpenCL error %d\n", step, status);
    exit(EXIT_FAILURE);
}

static cl_device_id choose_device(cl_platform_id platform, unsigned number) {
    cl_device_id devices[MAX_DEVICES];
    cl_device_type type;
    cl_uint count;
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, devices, NULL), "find a device");
    check(clGetDeviceInfo(devices[0], CL_DEVICE_TYPE, sizeof type, &type, NULL), "ask its type");
    check(clGetDeviceIDs(platform, type, MAX_DEVICES, devices, &count), "list the devices");
    return devices[number % (count < MAX_DEVICES ? count : MAX_DEVICES)];
}

static void describe(Setup *setup, cl_platform_id platform, cl_device_id device) {
    check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof setup->platform_name,
                            setup->platform_name, NULL),
          "name the platform");
    check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof setup->device_name, setup->device_name,
                          NULL),
          "name the device");
    check(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof setup->compute_units,
                          &setup->compute_units, NULL),
          "count the compute units");
}

static cl_kernel build_kernel(cl_context context, const char *source, const char *name) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    check(status, "create the program");
    check(clBuildProgram(program, 0, NULL, NULL, NULL, NULL), "build the program");
    cl_kernel kernel = clCreateKernel(program, name, &status);
    check(status, "create the kernel");
    clReleaseProgram(program);
    return kernel;
}

Setup setup_create(unsigned device_number, const char *source, const char *kernel_name) {
    Setup setup;
    cl_platform_id platform;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
    cl_device_id device = choose_device(platform, device_number);
    describe(&setup, platform, device);
    setup.context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
    check(status, "create a context");
    setup.queue = clCreateCommandQueueWithProperties(setup.context, device, NULL, &status);
    check(status, "create a queue");
    setup.kernel = build_kernel(setup.context, source, kernel_name);
    return setup;
}

void setup_release(const Setup *setup) {
    clReleaseKernel(setup->kernel);
    clReleaseCommandQueue(setup->queue);
    clReleaseContext(setup->context);
}

cl_mem setup_buffer(const Setup *setup, size_t size, void *contents) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(setup->context, CL_MEM_COPY_HOST_PTR, size, contents, &status);
    check(status, "create a buffer");
    return buffer;
}
