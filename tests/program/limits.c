/* Past a limit a build fails with a clear log, and the next one works. */
#include "abi/protocol.h"
#include "program/common.h"

#include <signal.h>
#include <sys/resource.h>

static void expect_refusal(const char *source, const char *reason) {
    expect_failure(source, NULL, CL_BUILD_PROGRAM_FAILURE, reason);
    assert_cl(build_something_new());
}

/* `step` makes a thing of each number from two of the number before. */
static char *doubling(const char *first, const char *step, int count, const char *last) {
    GString *source = g_string_new(first);
    for (int i = 0; i < count; i++) {
        g_autofree char *lower = g_strdup_printf("%d", i), *upper = g_strdup_printf("%d", i + 1);
        g_string_append(source, step);
        g_string_replace(source, "@", upper, 0);
        g_string_replace(source, "$", lower, 0);
    }
    return g_string_free(g_string_append(source, last), FALSE);
}

TEST(source_has_a_size_limit) {
    g_autofree char *source = g_strnfill(MAX_SOURCE_BYTES + 1, ' ');
    cl_int status;
    assert_null(
        clCreateProgramWithSource(fixture.context, 1, (const char *[]){source}, NULL, &status));
    assert_cl_error(CL_OUT_OF_RESOURCES, status);
}

TEST(nesting_has_a_limit) {
    g_autofree char *tolerable = g_strnfill(2000, '~');
    g_autofree char *option = g_strconcat("-DX=", tolerable, NULL);
    assert_int_equal(run_source(STORING("X 3"), option), 3);

    g_autofree char *excessive = g_strnfill(1000000, '~');
    g_autofree char *source = g_strconcat("constant int x = ", excessive, "1;", NULL);
    expect_failure(source, NULL, CL_BUILD_PROGRAM_FAILURE, "nested too deeply");
}

TEST(brackets_and_statements_have_limits) {
    g_autofree char *opening = g_strnfill(100000, '('), *blocks = g_strnfill(100000, '{');
    g_autofree char *expression = g_strconcat("constant int x = ", opening, NULL);
    g_autofree char *function = g_strconcat("void f(void) ", blocks, NULL);
    expect_refusal(expression, "nesting level exceeded maximum of 2048");
    expect_refusal(function, "nesting level exceeded maximum of 2048");
}

TEST(macro_bombs_are_refused) {
    g_autofree char *tolerable =
        doubling("#define M0\n", "#define M@ M$ M$\n", 16, STORING("M16 4"));
    assert_int_equal(run_source(tolerable, NULL), 4);
    g_autofree char *empty = doubling("#define M0\n", "#define M@ M$ M$\n", 60, "M60");
    g_autofree char *in_arguments =
        doubling("#define M0(x) x x\n", "#define M@(x) M$(M$(x))\n", 8, "M8(;)");
    expect_refusal(empty, "10 million tokens");
    expect_refusal(in_arguments, "10 million tokens");
}

TEST(inlining_bombs_are_refused) {
    g_autofree char *source =
        doubling("int f0(int x) { return x * x + 1; }\n", "int f@(int x) { return f$(f$(x)); }\n",
                 80, STORING("f80(*out)"));
    expect_refusal(source, "'run' has more than 10 million instructions");
}

TEST(time_has_a_limit) {
    g_autofree char *source = endless_source();
    g_setenv("SORREL_COMPILE_SECONDS", "1", TRUE);
    expect_refusal(source, "passed its limit of 1 s");
    g_unsetenv("SORREL_COMPILE_SECONDS");
}

/* The limit is lowered from outside, so that the test does not take 8 GiB. */
TEST(memory_has_a_limit) {
    clUnloadPlatformCompiler(fixture.platform);
    assert_cl(build_something_new());
    struct rlimit old, own, lower = {64 << 20, 64 << 20};
    assert_int_equal(prlimit(await_worker(), RLIMIT_DATA, &lower, &old), 0);
    getrlimit(RLIMIT_DATA, &own);
    assert_int_equal(old.rlim_cur, MIN(own.rlim_max, (rlim_t)8 << 30));
    expect_refusal("constant int table[1 << 28] = {[(1 << 28) - 1] = 1};", "out of memory");
}

static void *crash_worker(void *unused) {
    kill(await_busy_worker(), SIGSEGV);
    return unused;
}

TEST(a_crash_in_the_back_end_is_retried_at_one_lane) {
    g_autofree char *source = doubling("uint f0(uint x) { return (x ^ x >> 3) + 1; }\n",
                                       "uint f@(uint x) { return f$(f$(x)); }\n", 11,
                                       STORING("f11(*out + get_global_id(0))"));
    uint32_t expected = 0;
    for (int i = 0; i < 1 << 11; i++) expected = (expected ^ expected >> 3) + 1;
    cl_program program = fixture_program(source, NULL);
    clUnloadPlatformCompiler(fixture.platform);
    GThread *crasher = g_thread_new(NULL, crash_worker, NULL);
    assert_int_equal((uint32_t)run_program(program), expected);
    g_thread_join(crasher);
    clReleaseProgram(program);
}
