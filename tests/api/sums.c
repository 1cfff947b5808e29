/* Threads may add to copies of a buffer, which no program must be able to tell. */
#include "api/common.h"

enum { ITEMS = 1 << 18, BINS = 1001, LAUNCHES = 6, START = 77 };

static const char source[] =
    "#define BIN (get_global_id(0) % 1001)\n"
    "kernel void add(global uint *ints, global ulong *longs) {\n"
    "    atomic_add(ints + BIN, 0x90000001);\n"
    "    atomic_dec(ints + BIN);\n"
    "    atom_add(longs + BIN, 0x90000000);\n"
    "}\n"
    "kernel void add_and_look(global uint *ints, volatile global uint *seen) {\n"
    "    atomic_inc(ints + BIN);\n"
    "    if (seen[BIN] == 0) atomic_inc(ints + 1001);\n"
    "}\n"
    "kernel void add_and_read(global uint *ints) {\n"
    "    atomic_inc(ints + BIN);\n"
    "    if (((volatile global uint *)ints)[BIN] <= 77) atomic_inc(ints + 1001);\n"
    "}\n"
    "kernel void add_to_either(global uint *a, global uint *b) {\n"
    "    atomic_inc((BIN & 1 ? a : b) + BIN);\n"
    "    atomic_inc(a + 1001);\n"
    "}\n";

static cl_mem filled_buffer(const void *value, size_t size) {
    cl_mem buffer = fixture_buffer(NULL, (BINS + 1) * size);
    assert_cl(clEnqueueFillBuffer(fixture.queue, buffer, value, size, 0, (BINS + 1) * size, 0, NULL,
                                  NULL));
    assert_cl(clFinish(fixture.queue));
    return buffer;
}

static cl_ulong additions_to(unsigned bin) {
    return (cl_ulong)LAUNCHES * (ITEMS / BINS + (bin < ITEMS % BINS));
}

static void launch_and_release(cl_kernel kernel) {
    for (int i = 0; i < LAUNCHES; i++) fixture_launch(kernel, .global = {ITEMS});
    assert_cl(clReleaseKernel(kernel));
}

TEST(sums_reach_the_buffer_from_launches_that_run_at_once) {
    cl_mem ints = filled_buffer(&(cl_uint){START}, sizeof(cl_uint));
    cl_mem longs = filled_buffer(&(cl_ulong){START}, sizeof(cl_ulong));
    cl_kernel kernel = fixture_kernel(source, NULL, "add");
    fixture_arguments(kernel, VALUE(ints), VALUE(longs));
    cl_command_queue queue = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    for (int i = 0; i < LAUNCHES; i++) assert_cl(enqueue_items(queue, kernel, ITEMS, NULL, NULL));
    assert_cl(clFinish(queue));
    cl_uint int_sums[BINS];
    cl_ulong long_sums[BINS];
    fixture_read(ints, int_sums, sizeof int_sums);
    fixture_read(longs, long_sums, sizeof long_sums);
    for (unsigned bin = 0; bin < BINS; bin++) {
        cl_ulong expected = START + additions_to(bin) * 0x90000000;
        assert_int_equal(int_sums[bin], (cl_uint)expected);
        assert_int_equal(long_sums[bin], expected);
    }
    assert_cl(clReleaseCommandQueue(queue) | clReleaseKernel(kernel) | clReleaseMemObject(ints) |
              clReleaseMemObject(longs));
}

/* The last element counts the work-items that missed their own addition. */
static void check_additions_are_seen(const char *name, cl_uint start, bool passes_it_twice) {
    cl_mem ints = filled_buffer(&start, sizeof start);
    cl_kernel kernel = fixture_kernel(source, NULL, name);
    for (cl_uint i = 0; i <= passes_it_twice; i++)
        assert_cl(clSetKernelArg(kernel, i, sizeof(cl_mem), &ints));
    launch_and_release(kernel);
    cl_uint sums[BINS + 1];
    fixture_read(ints, sums, sizeof sums);
    assert_int_equal(sums[0], start + additions_to(0));
    assert_int_equal(sums[BINS], start);
    assert_cl(clReleaseMemObject(ints));
}

TEST(a_work_item_sees_its_own_additions) {
    check_additions_are_seen("add_and_read", START, false);
    check_additions_are_seen("add_and_look", 0, true);
}

TEST(a_short_sum_does_not_carry_into_its_neighbour) {
    fixture_needs_cpu();
    cl_mem shorts = filled_buffer(&(cl_ushort){START}, sizeof(cl_ushort));
    cl_kernel kernel = fixture_kernel(
        "kernel void add(global ushort *shorts) {\n"
        "    __atomic_fetch_add(shorts + get_global_id(0) % 1001, 40001, __ATOMIC_RELAXED);\n"
        "}\n",
        NULL, "add");
    fixture_arguments(kernel, VALUE(shorts));
    launch_and_release(kernel);
    cl_ushort sums[BINS];
    fixture_read(shorts, sums, sizeof sums);
    for (unsigned bin = 0; bin < BINS; bin++)
        assert_int_equal(sums[bin], (cl_ushort)(START + additions_to(bin) * 40001));
    assert_cl(clReleaseMemObject(shorts));
}

TEST(an_addition_may_go_to_either_of_two_buffers) {
    cl_mem buffers[] = {filled_buffer(&(cl_uint){0}, sizeof(cl_uint)),
                        filled_buffer(&(cl_uint){0}, sizeof(cl_uint))};
    cl_kernel kernel = fixture_kernel(source, NULL, "add_to_either");
    fixture_arguments(kernel, VALUE(buffers[1]), VALUE(buffers[0]));
    launch_and_release(kernel);
    for (unsigned side = 0; side < 2; side++) {
        cl_uint sums[BINS + 1];
        fixture_read(buffers[side], sums, sizeof sums);
        for (unsigned bin = 0; bin < BINS; bin++)
            assert_int_equal(sums[bin], bin % 2 == side ? additions_to(bin) : 0);
        assert_int_equal(sums[BINS], side * LAUNCHES * ITEMS);
        assert_cl(clReleaseMemObject(buffers[side]));
    }
}
