/* The built-ins that reach memory: vector data, async copies, atomics and address spaces. */
#include "builtins/evaluate.h"

enum { GROUP = 24, ITEMS = 5 * GROUP };

/* Runs `test` on a buffer that starts as `data`, and expects it to end as `expected`. */
static void check_kernel(const char *source, size_t items, const void *data, const void *expected,
                         size_t size) {
    cl_kernel kernel = fixture_kernel(source, "-cl-std=CL3.0", "test");
    cl_mem buffer = fixture_buffer(data, size);
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {items}, .local = {GROUP});
    g_autofree void *result = g_malloc(size);
    fixture_read(buffer, result, size);
    assert_memory_equal(result, expected, size);
    clReleaseMemObject(buffer);
    clReleaseKernel(kernel);
}

TEST(vector_loads_and_stores_need_no_alignment) {
    int data[2 + 11 * ITEMS], expected[G_N_ELEMENTS(data)];
    for (int i = 0; i < (int)G_N_ELEMENTS(data); i++) {
        data[i] = i;
        expected[i] = i == 0 || i > 11 * ITEMS ? i : i <= 3 * ITEMS ? -i : 2 * i;
    }
    check_kernel("kernel void test(global int *p) {"
                 "    size_t id = get_global_id(0);"
                 "    global int *rest = p + 1 + 3 * get_global_size(0);"
                 "    vstore3(-vload3(id, p + 1), id, p + 1);"
                 "    vstore8(2 * vload8(id, rest), id, rest);"
                 "}",
                 ITEMS, data, expected, sizeof data);

#define WITH_HALVES(statements) "({ ushort8 bits = 0; half *p = (half *)&bits; " statements "; })"
    static const Fact facts[] = {
        {WITH_HALVES("vstore_half_rtz(1e9f * x, y, p); bits.s2"), 0x7bff},
        {WITH_HALVES("vstore_half(x + 0x1.00001p-11, 0, p); bits.s0"), 0x3c01},
        {WITH_HALVES("vstore_half3_rtn((float3)(-1e-20f * x), x, p); bits.s5 + bits.s6"), 0x8001},
        {WITH_HALVES("vstorea_half3((float3)(x, y, z), x, p); vload_half(6, p)"), 3},
        {WITH_HALVES("bits.s4 = x; vloada_half3(x, p).x + vload_half3(x, p).y"), 0x1p-23},
    };
    check_facts(facts, G_N_ELEMENTS(facts));
}

TEST(async_copies_gather_and_scatter) {
    enum { COUNT = 50 };
    cl_int4 data[3 * COUNT], expected[3 * COUNT];
    for (int i = 0; i < 3 * COUNT; i++) data[i] = expected[i] = (cl_int4){{i, -i, 2 * i, 7 + i}};
    for (size_t i = 0; i < COUNT; i++) expected[i] = data[3 * i];
    check_kernel("kernel void test(global int3 *p) {"
                 "    local int3 tile[50];"
                 "    prefetch(p, 150);"
                 "    event_t event = async_work_group_strided_copy(tile, p, 50, 3, 0);"
                 "    wait_group_events(1, &event);"
                 "    event = async_work_group_copy(p, tile, 50, 0);"
                 "    wait_group_events(1, &event);"
                 "}",
                 GROUP, data, expected, sizeof data);
}

TEST(atomics_lose_no_update) {
    enum { MANY = 500 * GROUP };
    struct Totals {
        cl_long wide;
        cl_double largest;
        cl_int count, smallest, swapped, flag, winners;
        cl_float sum;
    } expected = {(cl_long)MANY << 32, MANY - 1, MANY, 1 - MANY, 3 * MANY, 1, 1, MANY / 2.0f};
    check_kernel("struct Totals {"
                 "    long wide; atomic_double largest; int count, smallest; atomic_int swapped;"
                 "    atomic_flag flag; int winners; atomic_float sum;"
                 "};"
                 "kernel void test(global struct Totals *t) {"
                 "    local int count;"
                 "    int id = get_global_id(0), seen = 0;"
                 "    if (get_local_id(0) == 0) count = 0;"
                 "    barrier(CLK_LOCAL_MEM_FENCE);"
                 "    if (atomic_inc(&count) == get_local_size(0) - 1)"
                 "        atomic_add(&t->count, (int)get_local_size(0));"
                 "    atom_add(&t->wide, 1L << 32);"
                 "    atomic_min(&t->smallest, -id);"
                 "    atomic_fetch_max(&t->largest, (double)id);"
                 "    atomic_fetch_add_explicit(&t->sum, 0.5f, memory_order_relaxed);"
                 "    while (!atomic_compare_exchange_weak(&t->swapped, &seen, seen + 3)) {}"
                 "    if (!atomic_flag_test_and_set(&t->flag)) atomic_inc(&t->winners);"
                 "}",
                 MANY, NULL, &expected, sizeof expected);
}

TEST(generic_pointers_know_their_space) {
    int expected[ITEMS];
    for (int i = 0; i < ITEMS; i++) expected[i] = i % 3 == 1 ? 2 + 8 : 1 << i % 3;
    check_kernel("kernel void test(global int *out) {"
                 "    local int shared;"
                 "    int id = get_global_id(0), own;"
                 "    int *spaces[] = {out, &shared, &own}, *p = spaces[id % 3];"
                 "    out[id] = (to_global(p) == out) + 2 * (to_local(p) == &shared) +"
                 "              4 * (to_private(p) == &own) +"
                 "              8 * (get_fence(p) == CLK_LOCAL_MEM_FENCE);"
                 "}",
                 ITEMS, NULL, expected, sizeof expected);
}
