/* Runs each kernel of some case files on Sorrel and on the host, and requires the same bytes.
 *
 *     test-vectoriser [FILE.cl ...]     by default, every file of cases/
 *
 * The host runs the work-items in both orders, which exposes a case that has a race.
 *
 * A launch with `exact=no` has results that the specification leaves open. For it the host is not
 * asked, and a digest of the output is printed for the script same-bits to compare. */
#include "buffers.h"
#include "reference.h"

#include <glob.h>
#include <signal.h>
#include <string.h>

enum { MAX_VALUE_BYTES = 256, WORDS = BUFFER_BYTES / sizeof(uint32_t) };

typedef struct Arguments {
    void *addresses[MAX_PARAMETERS];
    _Alignas(cl_long16) char values[MAX_PARAMETERS][MAX_VALUE_BYTES];
} Arguments;

/* The launch's own value for a parameter, or its default. Any other gets random bytes. */
static void choose_value(const Launch *launch, const char *name, size_t size, char *value) {
    const size_t *global = launch->range.global;
    const char *text = g_hash_table_lookup(launch->values, name);
    int64_t number = text ? g_ascii_strtoll(text, NULL, 0) : 0;
    if (!text && g_str_equal(name, "n"))
        number = global[0] * MAX(global[1], 1) * MAX(global[2], 1) * 15 / 16;
    bool known = text || g_str_equal(name, "n") || g_str_equal(name, "zero");
    const char *random = (char *)buffers_find("in")->host + g_str_hash(name) % WORDS;
    assert_in_range(size, 1, known ? sizeof number : MAX_VALUE_BYTES);
    memcpy(value, known ? (char *)&number : random, size);
}

/* Sets the kernel's arguments, and makes the same ones for the host. */
static void bind_arguments(const Case *test, const Launch *launch, cl_kernel kernel,
                           Arguments *arguments) {
    static cl_long16 scratch[SCRATCH_BYTES / sizeof(cl_long16)];
    static void *scratch_address = scratch;
    for (unsigned i = 0; i < test->parameters->len; i++) {
        const char *name = g_array_index(test->parameters, Parameter, i).name;
        const char *value = g_hash_table_lookup(launch->values, name);
        Buffer *buffer = buffers_find(value ? value : name);
        if (buffer) {
            if (!buffer->object) skip();
            arguments->addresses[i] = &buffer->host;
            assert_cl(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffer->object));
        } else if (g_str_equal(name, "scratch")) {
            arguments->addresses[i] = &scratch_address;
            assert_cl(clSetKernelArg(kernel, i, SCRATCH_BYTES, NULL));
        } else {
            size_t size = reference_parameter_sizes(test)[i];
            arguments->addresses[i] = arguments->values[i];
            choose_value(launch, name, size, arguments->values[i]);
            assert_cl(clSetKernelArg(kernel, i, size, arguments->values[i]));
        }
    }
}

static void expect_output(const uint32_t *expected, const Launch *launch, const char *complaint) {
    enum { SHOWN = 6 };
    const uint32_t *actual = buffers_find("out")->host;
    int wrong = 0;
    for (int i = 0; i < WORDS; i++)
        if (actual[i] != expected[i] && wrong++ < SHOWN)
            print_error("word %d is 0x%08x, not 0x%08x\n", i, actual[i], expected[i]);
    if (wrong) fail_msg("%s in %d words with %s", complaint, wrong, launch->text);
}

static void print_digest(const Case *test, const Launch *launch, cl_kernel kernel) {
    buffers_reset_output();
    buffers_launch(kernel, &launch->range);
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_MD5, buffers_find("out")->host, BUFFER_BYTES);
    print_message("digest %s %s %s\n", digest, test->name, launch->text);
}

static void check_launch(const Case *test, const Launch *launch, cl_kernel kernel) {
    static Arguments arguments;
    static uint32_t expected[WORDS];
    size_t largest_group;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof largest_group,
                              &largest_group, NULL));
    if (launch->range.local[0] > largest_group) return;
    bind_arguments(test, launch, kernel, &arguments);
    if (g_strcmp0(g_hash_table_lookup(launch->values, "exact"), "no") == 0) {
        print_digest(test, launch, kernel);
        return;
    }

    buffers_reset_output();
    reference_run(test, &launch->range, arguments.addresses, ORDER_FORWARDS);
    memcpy(expected, buffers_find("out")->host, BUFFER_BYTES);

    buffers_reset_output();
    reference_run(test, &launch->range, arguments.addresses, ORDER_BACKWARDS);
    expect_output(expected, launch, "The case has a race");

    buffers_reset_output();
    buffers_launch(kernel, &launch->range);
    expect_output(expected, launch, "The device differs from the host");
}

static void check_case(void **state) {
    const Case *test = *state;
    CaseFile *file = test->file;
    /* cmocka would jump out of a kernel that faults, leaving the platform in no state to go on. */
    signal(SIGSEGV, SIG_DFL);
    signal(SIGFPE, SIG_DFL);
    if (!file->program)
        file->program = fixture_program(
            file->source,
            "-w -cl-std=CL3.0 -cl-fp32-correctly-rounded-divide-sqrt -I \"" TEST_SOURCE_DIR
            "/cases\"");
    cl_int status;
    cl_kernel kernel = clCreateKernel(file->program, test->name, &status);
    assert_cl(status);
    for (unsigned i = 0; i < test->launches->len; i++)
        check_launch(test, test->launches->pdata[i], kernel);
    assert_cl(clReleaseKernel(kernel));
}

static int set_up(void **state) {
    fixture_open(state);
    buffers_create();
    return 0;
}

static int tear_down(void **state) {
    buffers_release();
    return fixture_close(state);
}

static int run_files(char **paths) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)case_file_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) tests = g_array_new(false, false, sizeof(struct CMUnitTest));
    for (char **path = paths; *path; path++) {
        CaseFile *file = case_file_read(*path);
        g_ptr_array_add(files, file);
        for (unsigned i = 0; i < file->cases->len; i++) {
            Case *test = file->cases->pdata[i];
            char *name = g_strdup_printf("%s/%s", file->name, test->name);
            struct CMUnitTest unit = {.name = name, .test_func = check_case, .initial_state = test};
            g_ptr_array_add(names, name);
            g_array_append_val(tests, unit);
        }
    }
    return _cmocka_run_group_tests("vectoriser", (void *)tests->data, tests->len, set_up,
                                   tear_down) != 0;
}

int main(int argc, char **argv) {
    if (argc > 1) return run_files(argv + 1);
    glob_t found;
    if (glob(TEST_SOURCE_DIR "/cases/*.cl", 0, NULL, &found) != 0) g_error("There are no cases");
    int status = run_files(found.gl_pathv);
    globfree(&found);
    return status;
}
