/* Gets the bytes of one answer from the loader or a driver. */
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#include "query/internal.h"

#include <stdlib.h>

static cl_int ask_loader(cl_uint id, size_t size, void *bytes, size_t *needed) {
    typedef cl_int GetInfo(cl_uint, size_t, void *, size_t *);
    GetInfo *get_info = (GetInfo *)clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD");
    return get_info ? get_info(id, size, bytes, needed) : CL_INVALID_VALUE;
}

static cl_int ask_kernel_in(cl_program program, cl_device_id device, cl_uint id, size_t *result) {
    cl_int status = clBuildProgram(program, 1, &device, "", NULL, NULL);
    cl_kernel kernel = status == CL_SUCCESS ? clCreateKernel(program, "twice", &status) : NULL;
    if (!kernel) return status;
    status = clGetKernelWorkGroupInfo(kernel, device, id, sizeof *result, result, NULL);
    clReleaseKernel(kernel);
    return status;
}

/* Before OpenCL 3.0, only a kernel can tell the preferred multiple of the work-group size. */
static cl_int ask_kernel(const SqObject *object, cl_uint id, size_t *result) {
    const char *source = "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }";
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (intptr_t)object->platform, 0};
    cl_int status = CL_OUT_OF_RESOURCES;
    cl_context context = clCreateContext(properties, 1, &object->device, NULL, NULL, &status);
    if (!context) return status;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
    if (program) {
        status = ask_kernel_in(program, object->device, id, result);
        clReleaseProgram(program);
    }
    clReleaseContext(context);
    return status;
}

static cl_int ask(const SqObject *object, cl_uint id, size_t size, void *bytes, size_t *needed) {
    if (id == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE) {
        if (bytes) return ask_kernel(object, id, bytes);
        *needed = sizeof(size_t);
        return CL_SUCCESS;
    }
    if (object->device) return clGetDeviceInfo(object->device, id, size, bytes, needed);
    if (object->platform) return clGetPlatformInfo(object->platform, id, size, bytes, needed);
    return ask_loader(id, size, bytes, needed);
}

cl_int sq_ask(const SqObject *object, const SqProperty *property, Answer *answer) {
    size_t size = 0;
    cl_int status = ask(object, property->id, 0, NULL, &size);
    if (status != CL_SUCCESS) return status;
    if (size >= PTRDIFF_MAX) return SQ_MALFORMED_ANSWER;
    /* Two spare bytes: a driver that leaves the terminator out of the size may still write it. */
    answer->bytes = calloc(size + 2, 1);
    if (!answer->bytes) return CL_OUT_OF_HOST_MEMORY;
    answer->value.bytes = answer->bytes;
    answer->value.size = size;
    return size ? ask(object, property->id, size, answer->bytes, NULL) : CL_SUCCESS;
}
