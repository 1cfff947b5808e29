/* Makes each of the library's allocations fail in turn. A program's own malloc replaces the C
 * library's in every shared object, which is why this is a program of its own. */
#include "support/registry.h"

#include <errno.h>
#include <stdlib.h>

void *__libc_malloc(size_t size);                // NOLINT(readability-identifier-naming)
void *__libc_calloc(size_t count, size_t size);  // NOLINT(readability-identifier-naming)
void *__libc_realloc(void *memory, size_t size); // NOLINT(readability-identifier-naming)

/* The allocation that brings this to 0 fails. */
static _Thread_local int countdown;

static bool may_allocate(void) {
    if (countdown == 0) return true;
    if (--countdown != 0) return true;
    errno = ENOMEM;
    return false;
}

__attribute__((visibility("default"))) void *malloc(size_t size) {
    return may_allocate() ? __libc_malloc(size) : NULL;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) void *calloc(size_t count, size_t size) {
    return may_allocate() ? __libc_calloc(count, size) : NULL;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) void *realloc(void *memory, size_t size) {
    return may_allocate() ? __libc_realloc(memory, size) : NULL;
}

typedef struct Objects {
    cl_context context;
    cl_program program;
    cl_command_queue queue;
    cl_mem buffer, part;
    cl_kernel kernel;
    cl_event gate, launch;
} Objects;

static void ignore_event(G_GNUC_UNUSED cl_event event, G_GNUC_UNUSED cl_int status,
                         G_GNUC_UNUSED void *data) {}

/* Stops at the first error. */
static cl_int compute(Objects *made, cl_int *value) {
    cl_int status;
    const cl_buffer_region region = {0, sizeof *value};
    const char *source = "kernel void add(global int *p) { ++*p; }";
    made->program = clCreateProgramWithSource(made->context, 1, &source, NULL, &status);
    if (!status) status = clBuildProgram(made->program, 0, NULL, NULL, NULL, NULL);
    if (!status) made->queue = clCreateCommandQueue(made->context, fixture.device, 0, &status);
    if (!status)
        made->buffer =
            clCreateBuffer(made->context, CL_MEM_COPY_HOST_PTR, sizeof *value, value, &status);
    if (!status)
        made->part =
            clCreateSubBuffer(made->buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    if (!status) made->kernel = clCreateKernel(made->program, "add", &status);
    if (!status) status = clSetKernelArg(made->kernel, 0, sizeof made->part, &made->part);
    if (!status) made->gate = clCreateUserEvent(made->context, &status);
    if (!status) status = clEnqueueTask(made->queue, made->kernel, 1, &made->gate, &made->launch);
    if (!status) status = clSetEventCallback(made->launch, CL_COMPLETE, ignore_event, NULL);
    if (made->gate) clSetUserEventStatus(made->gate, CL_COMPLETE);
    if (status) return status;

    cl_int *mapped = clEnqueueMapBuffer(made->queue, made->buffer, CL_TRUE, CL_MAP_READ, 0,
                                        sizeof *value, 0, NULL, NULL, &status);
    if (status) return status;
    *value = *mapped;
    return clEnqueueUnmapMemObject(made->queue, made->buffer, mapped, 0, NULL, NULL);
}

static void release(const Objects *made) {
    if (made->launch) clReleaseEvent(made->launch);
    if (made->gate) clReleaseEvent(made->gate);
    if (made->kernel) clReleaseKernel(made->kernel);
    if (made->part) clReleaseMemObject(made->part);
    if (made->buffer) clReleaseMemObject(made->buffer);
    if (made->queue) clReleaseCommandQueue(made->queue);
    if (made->program) clReleaseProgram(made->program);
    clReleaseContext(made->context);
}

static void announce(cl_context context, void *destroyed) {
    g_async_queue_push(destroyed, context);
}

/* Every object keeps its context alive, so that goes only if none has leaked. */
static bool meets_failure(int failing_allocation) {
    g_autoptr(GAsyncQueue) destroyed = g_async_queue_new();
    Objects made = {.context = clCreateContext(NULL, 1, &fixture.device, NULL, NULL, NULL)};
    assert_cl(clSetContextDestructorCallback(made.context, announce, destroyed));

    cl_int value = 41;
    countdown = failing_allocation;
    cl_int status = compute(&made, &value);
    bool has_failed = countdown == 0;
    countdown = 0;
    release(&made);

    if (status == CL_SUCCESS) assert_int_equal(value, 42);
    assert_true(status == CL_SUCCESS || status == CL_OUT_OF_HOST_MEMORY ||
                status == CL_OUT_OF_RESOURCES || status == CL_MEM_OBJECT_ALLOCATION_FAILURE);
    assert_non_null(g_async_queue_timeout_pop(destroyed, 60 * G_TIME_SPAN_SECOND));
    return has_failed;
}

TEST(failed_allocations_are_errors_and_leak_no_object) {
    meets_failure(INT_MAX); /* The C library aborts if it cannot allocate thread-local variables. */
    int allocation = 1;
    while (meets_failure(allocation)) allocation++;
    assert_true(allocation > 10);
}
