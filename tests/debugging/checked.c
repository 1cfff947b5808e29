/* Checked mode. Every buffer lies between bytes that must stay as they are. */
#include "support/process.h"
#include "support/registry.h"

#include <unistd.h>

enum { COUNT = 1000, BYTES = COUNT * sizeof(cl_int), MARGIN = 4096 };

typedef struct Case {
    char *name, *report;
} Case;

static cl_program faulty;

/* Returns what the launch printed, having checked that its event failed if it printed anything. */
static char *reports_of(cl_kernel kernel, FixtureRange range) {
    Capture errors = capture_start(STDERR_FILENO);
    cl_event event;
    cl_int enqueued =
        clEnqueueNDRangeKernel(fixture.queue, kernel, fixture_dimensions(&range), range.offset,
                               range.global, *range.local ? range.local : NULL, 0, NULL, &event);
    cl_int finished = clFinish(fixture.queue), status;
    char *text = capture_end(errors);

    assert_cl(enqueued);
    assert_cl(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    assert_cl_error(*text ? CL_OUT_OF_RESOURCES : CL_SUCCESS, status);
    assert_cl_error(status, finished);
    clReleaseEvent(event);
    return text;
}

#define expect_report(expected, kernel, ...)                                     \
    do {                                                                         \
        g_autofree char *text = reports_of(kernel, (FixtureRange){__VA_ARGS__}); \
        assert_string_equal(text, expected);                                     \
    } while (false)

static cl_mem middle_of(cl_mem whole, cl_mem_flags flags) {
    return clCreateSubBuffer(whole, flags, CL_BUFFER_CREATE_TYPE_REGION,
                             &(cl_buffer_region){MARGIN, BYTES}, NULL);
}

static void expect_zeros(cl_mem whole, size_t from, size_t to) {
    static const char zeros[BYTES + 2 * MARGIN];
    char bytes[sizeof zeros];
    fixture_read(whole, bytes, sizeof bytes);
    assert_memory_equal(bytes + from, zeros, to - from);
}

static void run_case(void **state) {
    const Case *test = *state;
    const size_t size = BYTES + 2 * MARGIN;
    cl_mem whole_out = fixture_buffer(NULL, size), whole_in = fixture_buffer(NULL, size);
    cl_mem out = middle_of(whole_out, 0), in = middle_of(whole_in, CL_MEM_READ_ONLY);
    cl_kernel kernel = clCreateKernel(faulty, test->name, NULL);
    fixture_arguments(kernel, VALUE(out), VALUE(in), LOCAL(256), VALUE((cl_int){COUNT}));
    if (g_str_has_suffix(test->name, "_2d"))
        expect_report(test->report, kernel, .global = {40, 25}, .local = {8, 5});
    else
        expect_report(test->report, kernel, .global = {COUNT}, .local = {100});
    expect_zeros(whole_out, 0, MARGIN);
    expect_zeros(whole_out, MARGIN + BYTES, size);
    expect_zeros(whole_in, 0, size);
    assert_cl(clReleaseKernel(kernel) | clReleaseMemObject(out) | clReleaseMemObject(in) |
              clReleaseMemObject(whole_out) | clReleaseMemObject(whole_in));
}

TEST(svm_has_the_bounds_of_its_allocation) {
    cl_kernel kernel = fixture_kernel(
        "kernel void k(global int *p) { p[(int)get_global_id(0) - 10] = 1; }", NULL, "k");
    cl_int *shared = clSVMAlloc(fixture.context, 0, BYTES, 0), plain[COUNT];
    assert_cl(clSetKernelArgSVMPointer(kernel, 0, shared + 10));
    expect_report("", kernel, .global = {COUNT});
    expect_report("sorrel: <source>:1: kernel 'k', work-item (1000): writes 4 bytes at offset 4000 "
                  "of argument 0 'p', which has 4000 bytes\n",
                  kernel, .global = {COUNT}, .offset = {1});
    assert_cl(clSetKernelArgSVMPointer(kernel, 0, plain + 10));
    expect_report("", kernel, .global = {COUNT});
    assert_cl(clSetKernelArg(kernel, 0, sizeof(cl_mem), NULL));
    expect_report("sorrel: <source>:1: kernel 'k', work-item (10): writes 4 bytes at offset 0 of "
                  "argument 0 'p', which is null\n",
                  kernel, .global = {1}, .offset = {10});
    clSVMFree(fixture.context, shared);
    assert_cl(clReleaseKernel(kernel));
}

TEST(sound_pointers_in_memory_pass) {
    cl_kernel kernel = fixture_kernel("kernel void k(global int *global *cells, int one) {"
                                      "    local int a[32], b[32];"
                                      "    local int *ends[] = {a + 32, b + 32};"
                                      "    ends[!one][-1] = ends[one][-1] = 7;"
                                      "    *cells[0] = a[31] + b[31]; }",
                                      "-cl-std=CL3.0", "k");
    cl_int sum = 0, *cell = &sum;
    assert_cl(clSetKernelArgSVMPointer(kernel, 0, &cell));
    assert_cl(clSetKernelArg(kernel, 1, sizeof(cl_int), &(cl_int){1}));
    expect_report("", kernel, .global = {1});
    assert_int_equal(sum, 14);
    assert_cl(clReleaseKernel(kernel));
}

/* A report belongs to the kernel that holds it or, in a function, to the next kernel. */
static void add_cases(const char *source) {
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (unsigned i = 0; lines[i]; i++) {
        const char *report = strstr(lines[i], "// (");
        if (!report) continue;
        unsigned head = i;
        while (*lines[head] == ' ') head--;
        while (!g_str_has_prefix(lines[head], "KERNEL(")) head++;
        const char *name = lines[head] + strlen("KERNEL(");
        Case *test = g_new(Case, 1);
        test->name = g_strndup(name, strcspn(name, ")"));
        test->report = g_strdup_printf("sorrel: <source>:%u: kernel '%s', work-item %s\n", i + 1,
                                       test->name, report + strlen("// "));
        registry_add("faulty.cl", i, (struct CMUnitTest){test->name, run_case, NULL, NULL, test});
    }
}

static char *source;

static int build_cases(void **state) {
    fixture_open(state);
    faulty = fixture_program(source, "-cl-std=CL3.0");
    return 0;
}

static int release_cases(void **state) {
    assert_cl(clReleaseProgram(faulty));
    return fixture_close(state);
}

int main(void) {
    g_setenv("SORREL_CHECK", "1", true);
    if (!g_file_get_contents(TEST_SOURCE_DIR "/faulty.cl", &source, NULL, NULL)) return 1;
    add_cases(source);
    return registry_run("*", build_cases, release_cases);
}
