/* The library without a loader. */
#include "api/common.h"

#include <dlfcn.h>

#define CALL(library, name) ((__typeof__(name) *)dlsym(library, #name))

static void *open_library(void) {
    void *library = dlopen(fixture.library, RTLD_NOW);
    assert_non_null(library);
    return library;
}

static void list_the_device(void) {
    void *library = open_library();
    unsigned threads = count_threads();
    char name[64];
    cl_device_id device;
    assert_cl(CALL(library, clGetPlatformInfo)(NULL, CL_PLATFORM_NAME, sizeof name, name, NULL));
    assert_string_equal(name, "Sorrel");
    assert_cl(CALL(library, clGetDeviceIDs)(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
    assert_cl(CALL(library, clGetDeviceInfo)(device, CL_DEVICE_NAME, sizeof name, name, NULL));
    assert_int_equal(count_threads(), threads);
}

TEST(a_null_platform_is_ours_and_listing_starts_no_thread) { run_in_child(list_the_device); }

static void pass_bad_handles(void) {
    void *library = open_library();
    cl_platform_id platform;
    cl_uint count;
    long stray[8] = {0};
    assert_cl(CALL(library, clGetPlatformIDs)(1, &platform, NULL));
    assert_cl_error(CL_INVALID_VALUE, CALL(library, clGetPlatformIDs)(0, &platform, &count));
    assert_cl_error(
        CL_INVALID_PLATFORM,
        CALL(library, clGetDeviceIDs)((cl_platform_id)stray, CL_DEVICE_TYPE_ALL, 0, NULL, &count));
    assert_cl_error(CL_INVALID_DEVICE, CALL(library, clRetainDevice)((cl_device_id)platform));
    assert_cl_error(CL_INVALID_COMMAND_QUEUE, CALL(library, clFinish)(NULL));
    assert_cl_error(CL_INVALID_MEM_OBJECT, CALL(library, clReleaseMemObject)((cl_mem)stray));
}

TEST(bad_handles_get_their_own_codes) { run_in_child(pass_bad_handles); }

static void close_while_working(void) {
    enum { SIZE = 32 << 20 };
    void *library = open_library();
    cl_device_id device;
    assert_cl(CALL(library, clGetDeviceIDs)(NULL, CL_DEVICE_TYPE_CPU, 1, &device, NULL));
    cl_context context = CALL(library, clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = CALL(library, clCreateCommandQueue)(context, device, 0, NULL);
    cl_mem buffer = CALL(library, clCreateBuffer)(context, 0, SIZE, NULL, NULL);
    assert_cl(CALL(library, clEnqueueFillBuffer)(queue, buffer, "x", 1, 0, SIZE, 0, NULL, NULL));
    assert_int_equal(dlclose(library), 0);

    library = open_library();
    char last;
    assert_cl(CALL(library, clEnqueueReadBuffer)(queue, buffer, CL_TRUE, SIZE - 1, 1, &last, 0,
                                                 NULL, NULL));
    assert_int_equal(last, 'x');
    assert_cl(CALL(library, clReleaseMemObject)(buffer));
    assert_cl(CALL(library, clReleaseCommandQueue)(queue));
    assert_cl(CALL(library, clReleaseContext)(context));
}

TEST(dlclose_with_work_in_flight_is_safe) { run_in_child(close_while_working); }
