#pragma once

#include "support/fixture.h"

#define TEST(name) static void name(G_GNUC_UNUSED void **state)
#define RUN_GROUP(name, tests) cmocka_run_group_tests_name(name, tests, fixture_open, fixture_close)

/* Each runs one file's tests and returns how many failed. */
int test_direct_use(void);
int test_devices(void);
int test_events(void);
int test_buffers(void);
int test_images(void);
int test_kernels(void);
int test_tiers(void);
int test_command_buffers(void);
int test_guest(void);

cl_command_queue new_queue(cl_command_queue_properties flags);
cl_event new_user_event(void);
cl_int status_of(cl_event event);
cl_int first_int(cl_mem buffer);

/* A kernel that adds 1 to each element of a buffer of ints, set to the given one. */
cl_kernel new_increment(cl_mem buffer);
cl_int enqueue_items(cl_command_queue queue, cl_kernel kernel, size_t count, cl_event after,
                     cl_event *event);

/* Runs `body` in a child process, which must then exit normally. A failed check aborts it. */
void run_in_child(void (*body)(void));
