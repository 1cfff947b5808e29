#include "tests.h"

#include <sys/mman.h>

enum { MEM_DEVICE_PRIVATE_ADDRESS = 0x5000 }; /* Newer than the headers. */

static cl_event add(cl_command_queue queue, cl_kernel kernel, cl_mem buffer, size_t count, cl_int n,
                    cl_event after) {
    cl_event event;
    fixture_arguments(kernel, VALUE(buffer), VALUE(n));
    assert_cl(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, after != NULL,
                                     after ? &after : NULL, &event));
    if (after) assert_cl(clReleaseEvent(after));
    return event;
}

static void finish(cl_event event) {
    assert_cl(clWaitForEvents(1, &event));
    assert_cl(clReleaseEvent(event));
}

static void add_on_both_devices(void) {
    cl_kernel kernel = gpu_kernel("add");
    cl_mem buffer = fixture_buffer(NULL, COUNT * sizeof(cl_int));
    cl_event last = NULL;
    for (int i = 1; i <= 30; i++)
        last = add(i % 3 ? fixture.queue : cpu_queue, kernel, buffer, COUNT, i, last);
    finish(last);
    expect_ints(buffer, COUNT, 30 * 31 / 2);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(buffers_follow_events_across_devices) { add_on_both_devices(); }

TEST(devices_write_to_halves_of_a_buffer_at_once) {
    enum { ROUNDS = 200 };
    cl_kernel kernel = gpu_kernel("add");
    const size_t size = COUNT * sizeof(cl_int);
    cl_mem buffer = fixture_buffer(NULL, 2 * size), halves[2];
    cl_event last[2] = {0};
    for (size_t i = 0; i < 2; i++)
        halves[i] = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                      &(cl_buffer_region){i * size, size}, NULL);
    for (int i = 0; i < 2 * ROUNDS; i++)
        last[i % 2] =
            add(i % 2 ? fixture.queue : cpu_queue, kernel, halves[i % 2], COUNT, 1, last[i % 2]);
    for (size_t i = 0; i < 2; i++) {
        finish(last[i]);
        assert_cl(clReleaseMemObject(halves[i]));
    }
    expect_ints(buffer, (size_t)2 * COUNT, ROUNDS);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

static void triple(void *arguments) {
    cl_int *numbers = *(cl_int **)arguments;
    for (int i = 0; i < COUNT; i++) numbers[i] *= 3;
}

TEST(a_native_kernel_takes_buffers_from_the_gpu) {
    cl_kernel kernel = gpu_kernel("add");
    cl_mem buffer = fixture_buffer(NULL, COUNT * sizeof(cl_int));
    finish(add(fixture.queue, kernel, buffer, COUNT, 2, NULL));
    cl_event event;
    assert_cl(clEnqueueNativeKernel(cpu_queue, triple, &buffer, sizeof(cl_mem), 1, &buffer,
                                    &(const void *){&buffer}, 0, NULL, &event));
    finish(add(fixture.queue, kernel, buffer, COUNT, 1, event));
    expect_ints(buffer, COUNT, 7);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(devices_share_a_buffer_that_has_an_address) {
    const cl_mem_properties properties[] = {MEM_DEVICE_PRIVATE_ADDRESS, CL_TRUE, 0};
    cl_int first = 4;
    cl_mem buffer = clCreateBufferWithProperties(fixture.context, properties, CL_MEM_COPY_HOST_PTR,
                                                 sizeof first, &first, NULL);
    cl_kernel kernel = gpu_kernel("add");
    finish(add(cpu_queue, kernel, buffer, 1, 3, add(fixture.queue, kernel, buffer, 1, 2, NULL)));
    expect_ints(buffer, 1, 9);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(a_move_spares_a_region_that_is_mapped) {
    cl_kernel kernel = gpu_kernel("add");
    const size_t size = COUNT * sizeof(cl_int);
    cl_mem buffer = fixture_buffer(NULL, 2 * size);
    cl_mem half = clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION,
                                    &(cl_buffer_region){0, size}, NULL);
    cl_int *mapped = clEnqueueMapBuffer(fixture.queue, buffer, CL_TRUE, CL_MAP_WRITE, size, size, 0,
                                        NULL, NULL, NULL);
    for (size_t i = 0; i < COUNT; i++) mapped[i] = 5;
    finish(
        add(cpu_queue, kernel, half, COUNT, 3, add(fixture.queue, kernel, half, COUNT, 2, NULL)));
    assert_cl(clEnqueueUnmapMemObject(fixture.queue, buffer, mapped, 0, NULL, NULL));
    expect_ints(buffer, (size_t)2 * COUNT, 5);
    assert_cl(clReleaseMemObject(half));
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(transfers_pass_through_staging_whole) {
    enum { WORDS = 9 * 1000 * 1000 + 7 };
    g_autofree cl_uint *sent = g_new(cl_uint, WORDS), *received = g_new(cl_uint, WORDS);
    for (cl_uint i = 0; i < WORDS; i++) sent[i] = i * 2654435761U;
    cl_mem buffer = fixture_buffer(sent, WORDS * sizeof *sent);
    fixture_read(buffer, received, WORDS * sizeof *sent);
    assert_memory_equal(sent, received, WORDS * sizeof *sent);
    assert_cl(clReleaseMemObject(buffer));
}

TEST(a_buffer_that_is_mapped_often_keeps_its_contents) {
    cl_kernel kernel = gpu_kernel("add");
    for (size_t count = COUNT / 8; count <= (size_t)COUNT * 64; count *= 8) {
        cl_mem buffer = fixture_buffer(NULL, count * sizeof(cl_int));
        for (int round = 0; round < 4; round++) {
            cl_int *mapped =
                clEnqueueMapBuffer(fixture.queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                   count * sizeof(cl_int), 0, NULL, NULL, NULL);
            for (size_t i = 0; i < count; i++) mapped[i]++;
            assert_cl(clEnqueueUnmapMemObject(fixture.queue, buffer, mapped, 0, NULL, NULL));
            assert_cl(clReleaseEvent(add(fixture.queue, kernel, buffer, count, 10, NULL)));
        }
        expect_ints(buffer, count, 44);
        assert_cl(clReleaseMemObject(buffer));
    }
    assert_cl(clReleaseKernel(kernel));
}

/* Programs do free the memory of buffers that they never release. */
TEST(a_pin_does_not_outlive_the_memory_under_it) {
    const size_t size = COUNT * sizeof(cl_int);
    const int access = PROT_READ | PROT_WRITE, kind = MAP_PRIVATE | MAP_ANONYMOUS;
    cl_int *numbers = mmap(NULL, size, access, kind, -1, 0);
    cl_mem old = clCreateBuffer(fixture.context, CL_MEM_USE_HOST_PTR, size, numbers, NULL);
    cl_kernel kernel = gpu_kernel("add");
    for (int round = 1; round <= 3; round++) {
        finish(add(fixture.queue, kernel, old, COUNT, 1, NULL));
        clEnqueueMapBuffer(fixture.queue, old, CL_TRUE, CL_MAP_READ, 0, size, 0, NULL, NULL, NULL);
        assert_int_equal(numbers[COUNT - 1], round);
        assert_cl(clEnqueueUnmapMemObject(fixture.queue, old, numbers, 0, NULL, NULL));
    }
    assert_ptr_equal(mmap(numbers, size, access, kind | MAP_FIXED, -1, 0), numbers);
    cl_mem other = fixture_buffer(numbers, size);
    finish(add(fixture.queue, kernel, other, COUNT, 8, NULL));
    fixture_read(other, numbers, size);
    assert_int_equal(numbers[COUNT - 1], 8);
    assert_cl(clReleaseMemObject(old) | clReleaseMemObject(other));
    assert_cl(clReleaseKernel(kernel));
    munmap(numbers, size);
}

TEST(events_order_the_queues_of_one_gpu) {
    enum { QUEUES = 10, ROUNDS = 300, LENGTH = 64 * COUNT };
    cl_command_queue queues[QUEUES];
    for (int i = 0; i < QUEUES; i++)
        queues[i] = clCreateCommandQueue(fixture.context, fixture.device, 0, NULL);
    cl_kernel kernel = gpu_kernel("add");
    cl_mem buffer = fixture_buffer(NULL, LENGTH * sizeof(cl_int));
    cl_event last = NULL;
    for (int i = 0; i < ROUNDS; i++)
        last = add(queues[i % QUEUES], kernel, buffer, LENGTH, 1, last);
    finish(last);
    expect_ints(buffer, LENGTH, ROUNDS);
    for (int i = 0; i < QUEUES; i++) assert_cl(clReleaseCommandQueue(queues[i]));
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

/* The kernel sees the flag only if the other queue writes it while the kernel runs. */
TEST(a_copy_overlaps_the_kernel_of_another_queue) {
    const cl_int zero = 0, one = 1;
    cl_command_queue other = clCreateCommandQueue(fixture.context, fixture.device, 0, NULL);
    cl_kernel kernel = gpu_kernel("await_flag");
    cl_mem flag = fixture_buffer(NULL, sizeof zero), seen = fixture_buffer(NULL, sizeof zero);
    assert_cl(clEnqueueWriteBuffer(other, flag, CL_TRUE, 0, sizeof zero, &zero, 0, NULL, NULL));
    fixture_arguments(kernel, VALUE(flag), VALUE(seen));
    assert_cl(clEnqueueTask(fixture.queue, kernel, 0, NULL, NULL));
    assert_cl(clEnqueueWriteBuffer(other, flag, CL_TRUE, 0, sizeof one, &one, 0, NULL, NULL));
    expect_ints(seen, 1, one);
    assert_cl(clReleaseMemObject(flag) | clReleaseMemObject(seen));
    assert_cl(clReleaseKernel(kernel));
    assert_cl(clReleaseCommandQueue(other));
}

TEST(a_lack_of_memory_is_an_error_that_passes) {
    enum { TOO_MANY = 5 }; /* The largest buffer is a quarter of the memory. */
    cl_ulong size;
    assert_cl(
        clGetDeviceInfo(fixture.device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof size, &size, NULL));
    cl_mem buffers[TOO_MANY];
    cl_int status = CL_SUCCESS;
    size_t count = 0;
    for (; count < TOO_MANY && status == CL_SUCCESS; count++) {
        buffers[count] = clCreateBuffer(fixture.context, 0, size, NULL, NULL);
        status = clEnqueueFillBuffer(fixture.queue, buffers[count], "", 1, 0, 1, 0, NULL, NULL);
    }
    assert_int_equal(status, CL_OUT_OF_RESOURCES);
    while (count) assert_cl(clReleaseMemObject(buffers[--count]));
    add_on_both_devices();
}

/* It comes last, since the driver then gives up the GPU for the rest of the process. */
TEST(a_fault_is_an_error_and_spares_the_cpu) {
    cl_kernel kernel = gpu_kernel("add");
    cl_event event = add(fixture.queue, kernel, NULL, 1, 1, NULL);
    assert_cl_error(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, clWaitForEvents(1, &event));
    assert_cl_error(CL_OUT_OF_RESOURCES, clFinish(fixture.queue));
    assert_cl(clReleaseEvent(event));

    assert_cl(clReleaseCommandQueue(fixture.queue));
    assert_cl(clRetainCommandQueue(cpu_queue));
    fixture.queue = cpu_queue;
    cl_mem buffer = fixture_buffer(NULL, COUNT * sizeof(cl_int));
    finish(add(cpu_queue, kernel, buffer, COUNT, 7, NULL));
    expect_ints(buffer, COUNT, 7);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}
