#include "checks.h"

#include "assemble.h"

cl_program program_from_module(GBytes *module) {
    cl_int status;
    cl_program program = clCreateProgramWithIL(fixture.context, g_bytes_get_data(module, NULL),
                                               g_bytes_get_size(module), &status);
    assert_cl(status);
    return program;
}

Checked checked_new(const char *text) {
    GPtrArray *checks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) module = assemble(text, checks);
    return (Checked){program_from_module(module), checks};
}

void checked_clear(Checked *checked) {
    clReleaseProgram(checked->program);
    g_ptr_array_unref(checked->checks);
}

void build_quietly(cl_program program, const char *options) {
    cl_int status = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    g_autofree char *log = fixture_build_log(program);
    assert_string_equal(log, "");
    assert_cl(status);
}

static bool check_holds(const char *text, const uint64_t (*slots)[SLOT_BYTES / 8]) {
    for (int item = 0; item < WORK_ITEMS; item++) {
        const uint64_t *actual = slots[item], *expected = slots[WORK_ITEMS + item];
        if (memcmp(actual, expected, SLOT_BYTES) == 0) continue;
        print_error("%s\n  work-item %d has %016lx %016lx, not %016lx %016lx\n", text, item,
                    actual[0], actual[1], expected[0], expected[1]);
        return false;
    }
    return true;
}

void run_checks(cl_program program, const GPtrArray *checks, const FixtureArgument *arguments,
                size_t count) {
    cl_int status;
    cl_kernel kernel = clCreateKernel(program, "test", &status);
    assert_cl(status);
    assert_true(checks->len);
    size_t check_bytes = 2 * WORK_ITEMS * SLOT_BYTES, size = checks->len * check_bytes;
    cl_mem out = fixture_buffer(NULL, size);
    assert_cl(clSetKernelArg(kernel, 0, sizeof out, &out));
    for (size_t i = 0; i < count; i++)
        assert_cl(clSetKernelArg(kernel, 1 + i, arguments[i].size, arguments[i].value));
    fixture_launch(kernel, .global = {WORK_ITEMS}, .local = {WORK_ITEMS});

    g_autofree char *bytes = g_malloc(size);
    fixture_read(out, bytes, size);
    unsigned failures = 0;
    for (unsigned i = 0; i < checks->len; i++)
        failures += !check_holds(checks->pdata[i], (void *)(bytes + i * check_bytes));
    assert_int_equal(failures, 0);
    assert_cl(clReleaseMemObject(out));
    assert_cl(clReleaseKernel(kernel));
}

void build_and_check(Checked checked, const FixtureArgument *arguments, size_t count) {
    build_quietly(checked.program, NULL);
    run_checks(checked.program, checked.checks, arguments, count);
}
