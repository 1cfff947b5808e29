/* What only a GPU has: memory of its own, grids with limits, faults, and a CPU beside it. */
#include "support/fixture.h"

#include <stdlib.h>

#include <CL/cl_ext.h>

enum { SKIPPED = 77, COUNT = 1 << 16 };

static cl_device_id cpu;
static cl_command_queue cpu_queue;

static const char add_source[] =
    "kernel void add(global int *p, int n) { p[get_global_id(0)] += n; }";

/* The fixture's context is replaced by one that holds both devices. */
static int open_both(void **state) {
    cl_int status;
    fixture_open(state);
    fixture_close(state);
    assert_cl(clGetDeviceIDs(fixture.platform, CL_DEVICE_TYPE_CPU, 1, &cpu, NULL));
    fixture.context =
        clCreateContext(NULL, 2, (cl_device_id[]){fixture.device, cpu}, NULL, NULL, &status);
    assert_cl(status);
    fixture.queue = clCreateCommandQueue(fixture.context, fixture.device, 0, &status);
    assert_cl(status);
    cpu_queue = clCreateCommandQueue(fixture.context, cpu, 0, &status);
    assert_cl(status);
    return 0;
}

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

static void expect_ints(cl_mem buffer, size_t count, cl_int value) {
    g_autofree cl_int *seen = g_new(cl_int, count);
    fixture_read(buffer, seen, count * sizeof *seen);
    for (size_t i = 0; i < count; i++) assert_int_equal(seen[i], value);
}

static void buffers_follow_events_across_devices(void **state G_GNUC_UNUSED) {
    cl_kernel kernel = fixture_kernel(add_source, NULL, "add");
    cl_mem buffer = fixture_buffer(NULL, COUNT * sizeof(cl_int));
    cl_event last = NULL;
    for (int i = 1; i <= 30; i++)
        last = add(i % 3 ? fixture.queue : cpu_queue, kernel, buffer, COUNT, i, last);
    finish(last);
    expect_ints(buffer, COUNT, 30 * 31 / 2);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

static void devices_write_to_halves_of_a_buffer_at_once(void **state G_GNUC_UNUSED) {
    enum { ROUNDS = 200 };
    cl_kernel kernel = fixture_kernel(add_source, NULL, "add");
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

static void a_move_spares_a_region_that_is_mapped(void **state G_GNUC_UNUSED) {
    cl_kernel kernel = fixture_kernel(add_source, NULL, "add");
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

static void transfers_pass_through_staging_whole(void **state G_GNUC_UNUSED) {
    enum { WORDS = 9 * 1000 * 1000 + 7 };
    g_autofree cl_uint *sent = g_new(cl_uint, WORDS), *received = g_new(cl_uint, WORDS);
    for (cl_uint i = 0; i < WORDS; i++) sent[i] = i * 2654435761U;
    cl_mem buffer = fixture_buffer(sent, WORDS * sizeof *sent);
    fixture_read(buffer, received, WORDS * sizeof *sent);
    assert_memory_equal(sent, received, WORDS * sizeof *sent);
    assert_cl(clReleaseMemObject(buffer));
}

static void ranges_pass_the_limits_of_a_grid(void **state G_GNUC_UNUSED) {
    enum { WIDTH = 3, HEIGHT = 2 * 70000 + 1 };
    cl_kernel kernel = fixture_kernel(
        "kernel void mark(global int *p) {"
        "  p[get_global_linear_id()] += 1 + (get_group_id(1) == get_global_id(1) / 2); }",
        "-cl-std=CL3.0", "mark");
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int[WIDTH][HEIGHT]));
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {WIDTH, HEIGHT}, .local = {2, 2});
    expect_ints(buffer, (size_t)WIDTH * HEIGHT, 2);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

/* With loads that the groups share, arrays that they do and do not share, and an atomic. */
static void a_block_runs_several_work_groups(void **state G_GNUC_UNUSED) {
    enum { SIZE = 1024, TILE = 16 };
    cl_kernel kernel =
        fixture_kernel("kernel void sum(global const int *in, global int *out, global int *count, "
                       "local int *own) {"
                       "  local int common[256];"
                       "  int x = get_global_id(0), y = get_global_id(1), total = 0;"
                       "  int id = get_local_id(1) * 16 + get_local_id(0);"
                       "  for (int turn = 0; turn < 40; turn++) {"
                       "    common[id] = in[x] + turn, own[id] = y;"
                       "    barrier(CLK_LOCAL_MEM_FENCE);"
                       "    total += common[id ^ 1] * own[id ^ 16];"
                       "    barrier(CLK_LOCAL_MEM_FENCE);"
                       "  }"
                       "  out[y * 1024 + x] = total - (40 * (x ^ 1) + 780) * (y ^ 1) + 9;"
                       "  atomic_inc(count); }",
                       NULL, "sum");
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

static void native_functions_stay_near_the_full_ones(void **state G_GNUC_UNUSED) {
    cl_kernel kernel = fixture_kernel(
        "#define NEAR(f) (fabs(native_##f(x) - f(x)) <= 2e-6f * fmax(1, fabs(f(x))))\n"
        "kernel void near(global int *p) { float x = (get_global_id(0) + 1) * 0x1p-14f;"
        "  p[get_global_id(0)] = NEAR(sin) + NEAR(cos) + NEAR(exp) + NEAR(log) + NEAR(sqrt); }",
        NULL, "near");
    cl_mem buffer = fixture_buffer(NULL, COUNT * sizeof(cl_int));
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {COUNT});
    expect_ints(buffer, COUNT, 5);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

static void approximations_do_not_depend_on_knowing_the_operand(void **state G_GNUC_UNUSED) {
    cl_kernel kernel = fixture_kernel(
        "float all(float x) { return 3 / x + sqrt(x) + rsqrt(x) + exp2(1 / x); }"
        "kernel void same(global int *p) { int count = 0;"
        "  _Pragma(\"unroll\") for (int i = 1; i <= 64; i++) count += all(i) == all(i + *p);"
        "  *p = count; }",
        NULL, "same");
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {1});
    expect_ints(buffer, 1, 64);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

static void inline_ptx_sees_the_warp_that_the_device_reports(void **state G_GNUC_UNUSED) {
    cl_uint warp_size;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_WARP_SIZE_NV, sizeof warp_size, &warp_size,
                              NULL));
    assert_cl_error(CL_INVALID_VALUE, clGetDeviceInfo(cpu, CL_DEVICE_WARP_SIZE_NV, 0, NULL, NULL));
    cl_kernel kernel =
        fixture_kernel("kernel void ask(global int *p) { int size; float two;"
                       "  asm(\"mov.u32 %0, WARP_SZ;\" : \"=r\"(size));"
                       "  asm volatile(\"add.f32 %0, %1, %1;\" : \"=f\"(two) : \"f\"(1.0f));"
                       "  *p = size * (int)two; }",
                       NULL, "ask");
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {1});
    expect_ints(buffer, 1, 2 * (cl_int)warp_size);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

static void a_lack_of_memory_is_an_error_that_passes(void **state G_GNUC_UNUSED) {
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
    buffers_follow_events_across_devices(NULL);
}

/* Last, as the driver gives up the GPU for the rest of the process. */
static void a_fault_is_an_error_and_spares_the_cpu(void **state G_GNUC_UNUSED) {
    cl_kernel kernel = fixture_kernel(add_source, NULL, "add");
    cl_event event = add(fixture.queue, kernel, NULL, 1, 1, NULL);
    assert_cl_error(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, clWaitForEvents(1, &event));
    assert_cl_error(CL_OUT_OF_RESOURCES, clFinish(fixture.queue));
    assert_cl(clReleaseEvent(event));

    assert_cl(clReleaseCommandQueue(fixture.queue));
    fixture.queue = cpu_queue;
    cl_mem buffer = fixture_buffer(NULL, COUNT * sizeof(cl_int));
    finish(add(cpu_queue, kernel, buffer, COUNT, 7, NULL));
    expect_ints(buffer, COUNT, 7);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseKernel(kernel));
}

int main(void) {
    cl_platform_id platform;
    setenv("SORREL_DEVICES", "gpu,cpu", true);
    if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS) return EXIT_FAILURE;
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 0, NULL, &(cl_uint){0}) ==
        CL_DEVICE_NOT_FOUND) {
        print_message("There is no GPU to test.\n");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(buffers_follow_events_across_devices),
        cmocka_unit_test(devices_write_to_halves_of_a_buffer_at_once),
        cmocka_unit_test(a_move_spares_a_region_that_is_mapped),
        cmocka_unit_test(transfers_pass_through_staging_whole),
        cmocka_unit_test(ranges_pass_the_limits_of_a_grid),
        cmocka_unit_test(a_block_runs_several_work_groups),
        cmocka_unit_test(native_functions_stay_near_the_full_ones),
        cmocka_unit_test(approximations_do_not_depend_on_knowing_the_operand),
        cmocka_unit_test(inline_ptx_sees_the_warp_that_the_device_reports),
        cmocka_unit_test(a_lack_of_memory_is_an_error_that_passes),
        cmocka_unit_test(a_fault_is_an_error_and_spares_the_cpu),
    };
    return cmocka_run_group_tests(tests, open_both, fixture_close);
}
