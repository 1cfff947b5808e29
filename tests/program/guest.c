/* What building and running kernels must not do to the application. */
#include "program/common.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

TEST(no_handler_is_installed_and_nothing_is_printed) {
    struct sigaction before[NSIG] = {0}, after;
    for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &before[number]);
    Capture output = capture_start(STDOUT_FILENO), errors = capture_start(STDERR_FILENO);
    fixture_open(NULL);
    cl_program faulty = source_program("#warning this\nkernel void run(");
    cl_int status = clBuildProgram(faulty, 0, NULL, NULL, NULL, NULL);
    int result = run_source(STORING("1"), NULL);
    clReleaseProgram(faulty);
    fixture_close(NULL);
    (void)fflush(NULL);
    g_autofree char *printed = capture_end(output), *complaints = capture_end(errors);

    assert_true(status == CL_BUILD_PROGRAM_FAILURE && result == 1);
    assert_string_equal(printed, "");
    assert_string_equal(complaints, "");
    for (int number = 1; number < NSIG; number++)
        if (sigaction(number, NULL, &after) == 0)
            assert_true(after.sa_handler == before[number].sa_handler);
}

TEST(integer_division_never_traps) {
    cl_kernel kernel = fixture_kernel(
        "#define BOTH(type, a, b) ((type)(a) / (type)(b) + (type)(a) % (type)(b))\n"
        "kernel void k(global long *p, int zero) {"
        "    long i = get_global_id(0), z = p[i];"
        "    p[i] = BOTH(int, i, z) + BOTH(uint, 7, zero) + BOTH(long, i, z) + BOTH(ulong, i, "
        "zero) +"
        "           BOTH(char, i, z) + BOTH(int, INT_MIN, z - 1) + BOTH(long, LONG_MIN, zero - 1);"
        "    p[i + 100] = 1; }",
        NULL, "k");
    cl_long results[200];
    cl_mem buffer = fixture_buffer(NULL, sizeof results);
    fixture_arguments(kernel, VALUE(buffer), VALUE((cl_int){0}));
    fixture_launch(kernel, .global = {100});
    fixture_read(buffer, results, sizeof results);
    for (int i = 100; i < 200; i++) assert_int_equal(results[i], 1);
    assert_cl(clReleaseKernel(kernel) | clReleaseMemObject(buffer));
}

/* In each, `*out` is a 0 that the compiler does not know. */
TEST(sloppy_kernels_keep_their_guards) {
    static const struct {
        const char *body;
        int expected;
    } cases[] = {
        {"int i = 1e30f * get_work_dim(); if (i < 0 || i > 9) *out = 1; else out[1L << 40] = 2;",
         1},
        {"int h = (*out & 3) + 3; h *= 1103515245; h %= 1000; if (h < 0) h += 1000; *out = h;",
         439},
        {"int n = 0; for (int bit = 1 + (*out & 1); bit > 0; bit += bit) n++; *out = n;", 31},
        {"int x = INT_MAX - *out; *out = x + 1 < x;", 1},
        {"int x = INT_MIN + *out; if (x < 0) x = -x; *out = x < 0;", 1},
        {"*out = (int)abs(INT_MIN + *out) < 0;", 1},
        {"int sum; for (int i = *out; i < 4; i++) sum += i; *out = sum;", 6},
        {"bool found; if (found) out[1L << 40] = 1; *out = 5;", 5},
        {"int zero = 0; if (7 / zero == 99) out[1L << 40] = 1; *out = 6;", 6},
        {"*out = 1 << (33 + *out);", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source =
            g_strdup_printf("kernel void run(global int *out) { %s }", cases[i].body);
        int result = run_source(source, "-w");
        if (result != cases[i].expected) fail_msg("%s gave %d", source, result);
    }
}

TEST(host_pointers_may_be_unaligned) {
    enum { ITEMS = 99, COUNT = 16 * ITEMS };
    cl_kernel kernel = fixture_kernel("kernel void k(global int16 *p) {"
                                      "    p[get_global_id(0)] += p[ITEMS] + 1; }",
                                      "-DITEMS=99", "k");
    for (size_t shift = 1; shift <= 8; shift *= 2) {
        cl_int values[COUNT + 16] = {0};
        _Alignas(128) char storage[sizeof values + 8] = {0};
        cl_mem buffer = clCreateBuffer(fixture.context, CL_MEM_USE_HOST_PTR, sizeof values,
                                       storage + shift, NULL);
        fixture_arguments(kernel, VALUE(buffer));
        fixture_launch(kernel, .global = {ITEMS});
        memcpy(values, storage + shift, sizeof values);
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) assert_int_equal(values[i], i < COUNT);
        assert_cl(clReleaseMemObject(buffer));
    }
    assert_cl(clReleaseKernel(kernel));
}

TEST(ids_may_pass_32_bits) {
    const size_t far = ((size_t)1 << 32) - 20;
    cl_kernel kernel =
        fixture_kernel("kernel void k(global ulong *p) {"
                       "    p[get_global_linear_id()] = get_global_id(0) + 3 * get_global_id(1); }",
                       "-cl-std=CL3.0", "k");
    cl_ulong ids[3][50];
    cl_mem buffer = fixture_buffer(NULL, sizeof ids);
    fixture_arguments(kernel, VALUE(buffer));
    fixture_launch(kernel, .global = {50, 3}, .offset = {far, 256 * far});
    fixture_read(buffer, ids, sizeof ids);
    for (size_t y = 0; y < 3; y++)
        for (size_t x = 0; x < 50; x++) assert_int_equal(ids[y][x], far + x + 3 * (256 * far + y));
    assert_cl(clReleaseKernel(kernel) | clReleaseMemObject(buffer));
}

/* Its 768 sums are all live at once, and take about 100 KiB of stack with AVX-512. */
static void *run_crowded_kernel(void *result) {
    *(int *)result = run_source(
        "#define FOUR(X, n) X(n##0) X(n##1) X(n##2) X(n##3)\n"
        "#define SIXTEEN(X, n) FOUR(X, n##0) FOUR(X, n##1) FOUR(X, n##2) FOUR(X, n##3)\n"
        "#define ALL(X) SIXTEEN(X, 1) SIXTEEN(X, 2) SIXTEEN(X, 3)\n"
        "#define START(n) ulong16 v##n = lanes + n;\n"
        "#define STEP(n) v##n ^= v##n >> 20;\n"
        "#define ADD(n) + v##n\n"
        "kernel void run(global int *out) {"
        "    ulong16 lanes = (ulong16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) * "
        "get_global_id(0);"
        "    ALL(START) for (int i = *out; i < 2; i++) { ALL(STEP) }"
        "    ulong16 sum = 0 ALL(ADD); ulong8 a = sum.lo + sum.hi; ulong4 b = a.lo + a.hi;"
        "    out[get_global_id(0)] = b.x + b.y + b.z + b.w; }",
        NULL);
    return NULL;
}

TEST(a_thread_with_a_small_stack_runs_a_large_frame) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 10);
    pthread_t thread;
    int result;
    assert_int_equal(pthread_create(&thread, &attributes, run_crowded_kernel, &result), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_int_equal(result, 16 * 10392); /* 100 + 101 + ... + 333, sixteen times. */
}

static size_t count_mappings_and_files(void) {
    g_autofree char *maps = NULL;
    assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    size_t count = 0;
    for (const char *at = maps; (at = strchr(at, '\n')); at++) count++;
    g_autoptr(GDir) files = g_dir_open("/proc/self/fd", 0, NULL);
    while (g_dir_read_name(files)) count++;
    return count;
}

static size_t resident_bytes(pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", process), *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return strtoul(strchr(text, ' '), NULL, 10) * getpagesize();
}

/* One in twenty is new to the cache, and so reaches the worker. */
static void build_and_run(int first, int end) {
    for (int i = first; i < end; i++) {
        g_autofree char *option = g_strdup_printf("-cl-std=CL3.0 -DX=%d", i / 20);
        assert_int_equal(run_source("global int x = X;" STORING("x"), option), i / 20);
    }
}

TEST(memory_stays_flat_over_2000_builds) {
    clUnloadPlatformCompiler(fixture.platform);
    build_and_run(0, 200);
    size_t count = count_mappings_and_files();
    size_t own = resident_bytes(getpid()), worker = resident_bytes(await_worker());
    size_t heap = mallinfo2().uordblks; /* Last, as the above leave GLib's pools larger. */
    build_and_run(200, 2200);
    assert_in_range(mallinfo2().uordblks, 0, heap + 2000 * 30); /* No leak is smaller than 32. */
    assert_in_range(count_mappings_and_files(), 0, count + 8);
    assert_in_range(resident_bytes(getpid()), 0, own + (1 << 20));
    assert_in_range(resident_bytes(await_worker()), 0, worker + (4 << 20));
}

int main(void) {
    /* Each thread that runs a kernel takes an arena once. */
    g_setenv("SORREL_THREADS", "1", TRUE);
    int failures = registry_run("*/no_handler_*", NULL, NULL); /* Before the library is loaded. */
    return failures + registry_run("*", fixture_open, fixture_close);
}
