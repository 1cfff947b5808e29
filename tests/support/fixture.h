/* What every C test shares: Sorrel opened through the ICD loader, and short forms of common calls.
 *
 * Each function fails the running test if a call fails. The caller releases what it is given.
 *
 * SORREL_TEST_LIBRARY names another platform's library to test instead, which checks the test.
 * SORREL_TEST_FILTER runs only the tests whose names match a pattern with * and ?. */
#pragma once

#include <CL/cl.h>
#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

typedef struct Fixture {
    /* Private to this process and removed when it exits. It is XDG_CACHE_HOME and OCL_ICD_VENDORS
     * from before main() on, and tests may keep files of their own in it. */
    char *folder;
    const char *library; /* The path of the one being tested. */
    cl_platform_id platform;
    cl_device_id device; /* The default: the CPU, unless SORREL_DEVICES says otherwise. */
    cl_context context;
    cl_command_queue queue; /* In order. */
} Fixture;

extern Fixture fixture;

/* Group set-up and tear-down for cmocka. If SORREL_DEVICES asks for a GPU first and there is none,
 * the process exits with 77. */
int fixture_open(void **state);
int fixture_close(void **state);

#define assert_cl(call) assert_cl_error(CL_SUCCESS, call)
#define assert_cl_error(expected, call) fixture_expect(expected, call, #call, __FILE__, __LINE__)
void fixture_expect(cl_int expected, cl_int status, const char *call, const char *file, int line);

/* `options` may be NULL. A failed build prints its log. */
cl_program fixture_program(const char *source, const char *options);
cl_kernel fixture_kernel(const char *source, const char *options, const char *name);
/* To be freed with g_free. */
char *fixture_build_log(cl_program program);
GBytes *fixture_binary(cl_program program);

/* A copy of `data`, or zeros if that is NULL. */
cl_mem fixture_buffer(const void *data, size_t size);
void fixture_read(cl_mem buffer, void *data, size_t size);

typedef struct FixtureArgument {
    size_t size;
    const void *value;
} FixtureArgument;

/* fixture_arguments(kernel, VALUE(buffer), VALUE((cl_int){3}), LOCAL(256)) */
#define VALUE(...) ((FixtureArgument){sizeof(__typeof__(__VA_ARGS__)), &(__VA_ARGS__)})
#define LOCAL(size) ((FixtureArgument){size, NULL})
#define fixture_arguments(kernel, ...)                              \
    fixture_set_arguments(kernel, (FixtureArgument[]){__VA_ARGS__}, \
                          G_N_ELEMENTS(((FixtureArgument[]){__VA_ARGS__})))
void fixture_set_arguments(cl_kernel kernel, const FixtureArgument *arguments, size_t count);

/* It has as many dimensions as `global` has sizes. Without `local` the platform chooses. */
typedef struct FixtureRange {
    size_t global[3], local[3], offset[3];
} FixtureRange;

cl_uint fixture_dimensions(const FixtureRange *range);

/* Launches and waits: fixture_launch(kernel, .global = {64, 3}, .local = {16, 1}) */
#define fixture_launch(kernel, ...) fixture_launch_range(kernel, &(FixtureRange){__VA_ARGS__})
void fixture_launch_range(cl_kernel kernel, const FixtureRange *range);

bool fixture_is_gpu(void);
/* Skips a test of what only the CPU device has. */
#define fixture_needs_cpu() \
    if (fixture_is_gpu()) skip()
size_t fixture_sub_group_size(void);
