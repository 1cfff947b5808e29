#include "tests.h"

#include <CL/cl_ext.h>

TEST(ranges_pass_the_limits_of_a_grid) {
    enum { WIDTH = 3, HEIGHT = 2 * 70000 + 1 };
    cl_kernel kernel = gpu_kernel("mark_tall");
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int[WIDTH][HEIGHT]));
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {WIDTH, HEIGHT}, .local = {2, 2});
    expect_ints(buffer, (size_t)WIDTH * HEIGHT, 2);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(a_block_runs_several_work_groups) {
    enum { SIZE = 1024, TILE = 16 };
    cl_kernel kernel = gpu_kernel("sum_tiles");
    cl_int numbers[SIZE];
    for (int i = 0; i < SIZE; i++) numbers[i] = i;
    cl_mem in = fixture_buffer(numbers, sizeof numbers),
           count = fixture_buffer(NULL, sizeof(cl_int));
    cl_mem out = fixture_buffer(NULL, sizeof numbers * SIZE);
    fixture_arguments(kernel, VALUE(in), VALUE(out), VALUE(count),
                      LOCAL(sizeof(cl_int[TILE][TILE])));
    fixture_launch(kernel, .global = {SIZE, SIZE}, .local = {TILE, TILE});
    expect_ints(out, (size_t)SIZE * SIZE, 9);
    expect_ints(count, 1, SIZE * SIZE);
    assert_cl(clReleaseMemObject(in) | clReleaseMemObject(out) | clReleaseMemObject(count));
    assert_cl(clReleaseKernel(kernel));
}

static void expect_marks(const char *name, const FixtureRange *range) {
    cl_kernel kernel = gpu_kernel(name);
    size_t count = range->global[0] * MAX(range->global[1], 1) * MAX(range->global[2], 1);
    cl_mem buffer = fixture_buffer(NULL, 2 * count * sizeof(cl_int));
    fixture_arguments(kernel, VALUE(buffer), LOCAL(sizeof(cl_int[100])));
    fixture_launch_range(kernel, range);
    g_autofree cl_int *marks = g_new(cl_int, 2 * count);
    fixture_read(buffer, marks, 2 * count * sizeof *marks);
    for (size_t i = 0; i < 2 * count; i++) assert_int_equal(marks[i], i < count);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(small_work_groups_run_abreast) {
    const FixtureRange ranges[] = {
        {{100003}, {1}, {0}},           {{300009}, {3}, {5}},        {{1 << 20}, {32}, {0}},
        {{500000}, {100}, {0}},         {{1009, 1013}, {1, 1}, {0}}, {{2048, 1024}, {4, 4}, {0}},
        {{7, 70007}, {7, 7}, {0}},      {{1024, 512}, {8, 8}, {0}},  {{4, 210000}, {1, 3}, {0}},
        {{66, 66, 66}, {2, 3, 2}, {0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        expect_marks("mark_by_rows", &ranges[i]);
        expect_marks("mark_after_passing", &ranges[i]);
        if (!ranges[i].offset[0]) expect_marks("mark_by_columns", &ranges[i]);
    }
}

TEST(a_message_passes_within_a_work_group) {
    cl_kernel kernel = gpu_kernel("pass_message");
    cl_mem buffers[3];
    for (int i = 0; i < 3; i++) buffers[i] = fixture_buffer(NULL, COUNT * sizeof(cl_int));
    fixture_arguments(kernel, VALUE(buffers[0]), VALUE(buffers[1]), VALUE(buffers[2]));
    fixture_launch(kernel, .global = {COUNT}, .local = {256});
    expect_ints(buffers[0], COUNT, 7);
    for (int i = 0; i < 3; i++) assert_cl(clReleaseMemObject(buffers[i]));
    assert_cl(clReleaseKernel(kernel));
}

TEST(atomic_sums_keep_subnormals) {
    cl_kernel kernel = gpu_kernel("add_least_float");
    cl_float sums[2];
    cl_mem buffer = fixture_buffer(NULL, sizeof sums);
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {100});
    fixture_read(buffer, sums, sizeof sums);
    assert_true(sums[0] == 100 * 0x1p-149F && sums[1] == 50);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

static void expect_from_each(const char *name, size_t count, cl_int value) {
    cl_kernel kernel = gpu_kernel(name);
    cl_mem buffer = fixture_buffer(NULL, count * sizeof(cl_int));
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {count});
    expect_ints(buffer, count, value);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

TEST(native_functions_stay_near_the_full_ones) { expect_from_each("count_near", COUNT, 5); }

TEST(approximations_do_not_depend_on_knowing_the_operand) { expect_from_each("count_same", 1, 64); }

TEST(inline_ptx_sees_the_warp_that_the_device_reports) {
    cl_uint warp_size;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_WARP_SIZE_NV, sizeof warp_size, &warp_size,
                              NULL));
    assert_cl_error(CL_INVALID_VALUE, clGetDeviceInfo(cpu, CL_DEVICE_WARP_SIZE_NV, 0, NULL, NULL));
    expect_from_each("double_warp_size", 1, 2 * (cl_int)warp_size);
}
