/* printf, from the kernel to the application's stdout. */
#include "program/common.h"

#include <fenv.h>
#include <unistd.h>

static char *output_of(const char *body, size_t work_items) {
    g_autofree char *source = g_strdup_printf("kernel void run(void) { %s }", body);
    cl_kernel kernel = fixture_kernel(source, "-w", "run");
    Capture output = capture_start(STDOUT_FILENO);
    cl_int status =
        clEnqueueNDRangeKernel(fixture.queue, kernel, 1, NULL, &work_items, NULL, 0, NULL, NULL);
    clFinish(fixture.queue);
    char *text = capture_end(output);
    clReleaseKernel(kernel);
    assert_cl(status);
    return text;
}

#define expect_output(expected, ...)                          \
    do {                                                      \
        g_autofree char *output = output_of(#__VA_ARGS__, 1); \
        assert_string_equal(output, expected);                \
    } while (0)

TEST(scalars) {
    expect_output("-5|  +7|0x00ff|-1|255|65535|18446744073709551615|8|x|100%",
                  printf("%d|%+4i|%#06x|%hhd|%hhu|%hu|%lu|%zu|%c|100%%", -5, 7, 255, 255, -1, -1,
                         -1L, sizeof(long), 'x'););
    expect_output("1.500000|2.5e+10|0.25|0x1.8p+0|-INF|ab  |abc",
                  printf("%f|%.1e|%g|%a|%F|%-4.2s|%s", 1.5f, 2.5e10, (half)0.25f, 1.5, -INFINITY,
                         "abc", "abc"););
}

TEST(vectors) {
    expect_output("1.00,2.00,3.00|0xfa,0xfb|-1,-2|0.5,1.5|7,8|1,-2",
                  printf("%2.2v3hlf|%#v2hhx|%v2hd|%v2hg|%v2lg|%v2ld", (float3)(1, 2, 3),
                         (uchar2)(0xfa, 0xfb), (short2)(-1, -2), (half2)(0.5f, 1.5f),
                         (double2)(7, 8), (long2)(1, -2)););
}

TEST(faulty_conversions_are_printed_as_they_stand) {
    expect_output("%n %s %d %", printf("%n %s %d %", 1););
}

TEST(digits_ignore_the_rounding_mode) {
    fesetround(FE_UPWARD);
    g_autofree char *output = output_of("printf(\"%.1f\", 0.125);", 1);
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    assert_string_equal(output, "0.1");
}

TEST(each_work_item_prints_whole_lines) {
    enum { WORK_ITEMS = 300 };
    g_autofree char *output = output_of(
        "int i = get_global_id(0); if (i % 3) printf(\"<%d %d>\\n\", i, -i);", WORK_ITEMS);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(output), "\n", -1);
    assert_int_equal(g_strv_length(lines), WORK_ITEMS / 3 * 2);
    for (int i = 0; i < WORK_ITEMS; i++) {
        g_autofree char *line = g_strdup_printf("<%d %d>", i, -i);
        assert_int_equal(g_strv_contains((const char *const *)lines, line), i % 3 != 0);
    }
}
