/* Arguments and ranges. */
#include "api/common.h"

#include <stdatomic.h>

/* With OBSERVE the kernel can tell its work-group, so the runtime cannot choose the tiles. */
static const char marking_source[] =
    "kernel void mark(global int *visits) {\n"
    "    int weight = 1;\n"
    "#ifdef OBSERVE\n"
    "    for (int i = 0; i < 3; i++)\n"
    "        weight *= get_group_id(i) * get_enqueued_local_size(i) + get_local_id(i) +\n"
    "                  get_global_offset(i) == get_global_id(i);\n"
    "#endif\n"
    "    visits[get_global_linear_id()] += weight;\n"
    "}\n";

static void assert_each_item_runs_once(cl_kernel kernel, const FixtureRange *range) {
    enum { LAUNCHES = 3, MARGIN = 64 }; /* The first launch is cut up otherwise than later ones. */
    size_t count = range->global[0] * MAX(range->global[1], 1) * MAX(range->global[2], 1);
    g_autofree cl_int *visits = g_new(cl_int, count + MARGIN);
    cl_mem buffer = fixture_buffer(NULL, (count + MARGIN) * sizeof *visits);
    fixture_arguments(kernel, VALUE(buffer));
    for (int i = 0; i < LAUNCHES; i++) fixture_launch_range(kernel, range);
    fixture_read(buffer, visits, (count + MARGIN) * sizeof *visits);
    assert_cl(clReleaseMemObject(buffer));
    size_t wrong = 0;
    for (size_t i = 0; i < count + MARGIN; i++) wrong += visits[i] != (i < count ? LAUNCHES : 0);
    assert_int_equal(wrong, 0);
}

TEST(every_work_item_runs_once) {
    const FixtureRange ranges[] = {
        {.global = {1}},
        {.global = {100003}},
        {.global = {1000}, .local = {48}, .offset = {7}},
        {.global = {3, 5001}},
        {.global = {301, 203}, .local = {16, 16}, .offset = {1, 2}},
        {.global = {17, 5, 333}},
        {.global = {20, 9, 7}, .local = {3, 4, 5}, .offset = {1ULL << 40, 0, 9}},
    };
    for (int observes = 0; observes < 2; observes++) {
        cl_kernel kernel = fixture_kernel(
            marking_source, observes ? "-cl-std=CL3.0 -DOBSERVE" : "-cl-std=CL3.0", "mark");
        for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
            assert_each_item_runs_once(kernel, &ranges[i]);
        assert_cl(clReleaseKernel(kernel));
    }
}

TEST(bad_launches_are_refused_and_empty_ones_do_nothing) {
    cl_kernel kernel = fixture_kernel(INCREMENT_SOURCE, NULL, "add");
    cl_mem buffer = fixture_buffer(NULL, 4096);
    size_t ten = 10;
    assert_cl_error(CL_INVALID_KERNEL_ARGS, enqueue_items(fixture.queue, kernel, 10, NULL, NULL));
    assert_cl_error(CL_INVALID_ARG_SIZE, clSetKernelArg(kernel, 0, 4, &buffer));
    assert_cl_error(CL_INVALID_ARG_INDEX, clSetKernelArg(kernel, 1, sizeof buffer, &buffer));
    fixture_arguments(kernel, VALUE(buffer));
    assert_cl_error(
        CL_INVALID_WORK_GROUP_SIZE,
        clEnqueueNDRangeKernel(fixture.queue, kernel, 1, NULL, &ten, &(size_t){3}, 0, NULL, NULL));
    assert_cl_error(CL_INVALID_GLOBAL_OFFSET,
                    clEnqueueNDRangeKernel(fixture.queue, kernel, 1, &(size_t){SIZE_MAX}, &ten,
                                           NULL, 0, NULL, NULL));
    assert_cl(enqueue_items(fixture.queue, kernel, 0, NULL, NULL));
    assert_int_equal(first_int(buffer), 0);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(a_buffer_of_another_context_or_a_released_one_is_refused) {
    cl_context other = clCreateContext(NULL, 1, &fixture.device, NULL, NULL, NULL);
    cl_mem foreign = clCreateBuffer(other, 0, 64, NULL, NULL), buffer = fixture_buffer(NULL, 64);
    cl_kernel kernel = new_increment(buffer);
    assert_cl_error(CL_INVALID_CONTEXT, clSetKernelArg(kernel, 0, sizeof foreign, &foreign));
    assert_cl(clReleaseMemObject(buffer));
    buffer = fixture_buffer(NULL, 128); /* It is likely to get the same handle. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) /* The old handle is read. */
    assert_cl_error(CL_INVALID_KERNEL_ARGS, enqueue_items(fixture.queue, kernel, 1, NULL, NULL));
#endif
    assert_cl(clReleaseKernel(kernel) | clReleaseMemObject(buffer) | clReleaseMemObject(foreign) |
              clReleaseContext(other));
}

TEST(a_queued_launch_keeps_its_arguments) {
    cl_kernel kernel = fixture_kernel(
        "kernel void append(global int *p, int digit) { *p = *p * 10 + digit; }", NULL, "append");
    cl_mem number = fixture_buffer(NULL, sizeof(cl_int));
    cl_mem buffer = clCreateSubBuffer(number, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                      &(cl_buffer_region){0, sizeof(cl_int)}, NULL);
    cl_event gate = new_user_event();
    fixture_arguments(kernel, VALUE(buffer), VALUE((cl_int){1}));
    cl_kernel clone = clCloneKernel(kernel, NULL);
    assert_cl(enqueue_items(fixture.queue, kernel, 1, gate, NULL));
    fixture_arguments(kernel, VALUE(buffer), VALUE((cl_int){2}));
    assert_cl(enqueue_items(fixture.queue, kernel, 1, NULL, NULL));
    assert_cl(clEnqueueTask(fixture.queue, clone, 0, NULL, NULL));
    assert_cl(clReleaseKernel(kernel) | clReleaseKernel(clone) | clReleaseMemObject(buffer));
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_cl(clFinish(fixture.queue));
    assert_int_equal(first_int(number), 121);
    assert_cl(clReleaseMemObject(number));
    assert_cl(clReleaseEvent(gate));
}

TEST(local_arguments_are_aligned_apart_and_bounded) {
    cl_kernel kernel =
        fixture_kernel("kernel void swap(global int *out, local char *small, local char *none, "
                       "local long16 *wide) {\n"
                       "    size_t id = get_local_id(0);\n"
                       "    small[id] = id + 1;\n"
                       "    wide[id] = 10 * id;\n"
                       "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                       "    out[id] = small[2 - id] + wide[2 - id].s0 + (size_t)wide % 128;\n"
                       "}\n",
                       NULL, "swap");
    cl_int result[3];
    cl_mem buffer = fixture_buffer(NULL, sizeof result);
    fixture_arguments(kernel, VALUE(buffer), LOCAL(3), LOCAL(0), LOCAL(3 * 128));
    fixture_launch(kernel, .global = {3}, .local = {3});
    fixture_read(buffer, result, sizeof result);
    assert_memory_equal(result, ((cl_int[]){23, 12, 1}), sizeof result);
    assert_cl(clSetKernelArg(kernel, 2, SIZE_MAX, NULL));
    assert_cl_error(CL_OUT_OF_RESOURCES, enqueue_items(fixture.queue, kernel, 3, NULL, NULL));
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(a_kernel_that_waits_for_the_host_never_runs_within_its_enqueue) {
    fixture_needs_cpu();
    cl_kernel kernel = fixture_kernel(
        "kernel void answer(global atomic_int *flag) {\n"
        "    while (atomic_load_explicit(flag, memory_order_acquire, memory_scope_all_devices) != "
        "1) {}\n"
        "    atomic_store_explicit(flag, 2, memory_order_release, memory_scope_all_devices);\n"
        "}\n",
        "-cl-std=CL3.0", "answer");
    atomic_int flag;
    assert_cl(clSetKernelArgSVMPointer(kernel, 0, &flag));
    for (int round = 0; round < 20; round++) {
        flag = round < 19; /* Quick rounds first, so that it looks brief. */
        assert_cl(enqueue_items(fixture.queue, kernel, 1, NULL, NULL));
        if (round == 19) flag = 1;
        while (flag != 2) g_usleep(100);
        assert_cl(clFinish(fixture.queue));
    }
    assert_cl(clReleaseKernel(kernel));
}

typedef struct NativeArguments {
    union {
        cl_mem buffer;
        cl_int *data;
    };
    cl_int value;
} NativeArguments;

static void store_value(void *data) {
    NativeArguments *arguments = data;
    *arguments->data = arguments->value;
}

TEST(native_kernels_get_pointers_for_buffers) {
    fixture_needs_cpu();
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    NativeArguments arguments = {.buffer = buffer, .value = 42};
    assert_cl(clEnqueueNativeKernel(fixture.queue, store_value, &arguments, sizeof arguments, 1,
                                    &buffer, (const void *[]){&arguments.buffer}, 0, NULL, NULL));
    assert_ptr_equal(arguments.buffer, buffer);
    assert_int_equal(first_int(buffer), 42);
    assert_cl(clReleaseMemObject(buffer));
}

TEST(private_arrays_may_be_large_but_not_absurd) {
    fixture_needs_cpu();
    static const char source[] = "kernel void sum(global int *p) {\n"
                                 "    volatile int large[COUNT];\n"
                                 "    large[COUNT - 1 - *p] = 5;\n"
                                 "    large[*p] = 6;\n"
                                 "    *p = large[0] + large[COUNT - 1];\n"
                                 "}\n";
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    cl_kernel large = fixture_kernel(source, "-DCOUNT=4000000", "sum");
    cl_kernel absurd = fixture_kernel(source, "-DCOUNT=(1L<<42)", "sum");
    fixture_arguments(large, VALUE(buffer));
    fixture_arguments(absurd, VALUE(buffer));
    assert_cl_error(CL_OUT_OF_RESOURCES, enqueue_items(fixture.queue, absurd, 1, NULL, NULL));
    fixture_launch(large, .global = {1});
    assert_int_equal(first_int(buffer), 11);
    assert_cl(clReleaseKernel(large) | clReleaseKernel(absurd) | clReleaseMemObject(buffer));
}

/* Only the pages that are touched take memory. */
TEST(buffers_may_exceed_four_gibibytes) {
    const size_t far = (size_t)1 << 32;
    cl_int status;
    cl_mem buffer = clCreateBuffer(fixture.context, 0, far + 4096, NULL, &status);
    if (status == CL_INVALID_BUFFER_SIZE) skip();
    cl_kernel kernel = new_increment(buffer);
    cl_int value = 41;
    assert_cl(clEnqueueWriteBuffer(fixture.queue, buffer, CL_TRUE, far, sizeof value, &value, 0,
                                   NULL, NULL));
    fixture_launch(kernel, .global = {64}, .offset = {far / sizeof value - 30});
    assert_cl(clEnqueueReadBuffer(fixture.queue, buffer, CL_TRUE, far, sizeof value, &value, 0,
                                  NULL, NULL));
    assert_int_equal(value, 42);
    assert_cl(clReleaseKernel(kernel) | clReleaseMemObject(buffer));
}
