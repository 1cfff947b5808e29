/* Tests that register themselves, so that none can be left out of a list.
 *
 *     TEST(adds_two_buffers) { ... }
 *
 * In buffers.c, that one is named "buffers/adds_two_buffers". A program without a main() of its own
 * runs all its tests, in the order of their files and lines, with the fixture open. */
#pragma once

#include "support/fixture.h"

/* Members of a CMUnitTest may follow the name, such as `.setup_func = create_work`. */
#define TEST(test, ...)                                                           \
    static void test(void **state);                                               \
    __attribute__((constructor)) static void register_##test(void) {              \
        registry_add(__FILE__, __LINE__,                                          \
                     (struct CMUnitTest){#test, .test_func = test, __VA_ARGS__}); \
    }                                                                             \
    static void test(void **state G_GNUC_UNUSED)

void registry_add(const char *path, int line, struct CMUnitTest test);

/* These take out the tests whose names match a pattern with * and ?. The first runs them as one
 * group, and returns how many failed. */
int registry_run(const char *pattern, CMFixtureFunction set_up, CMFixtureFunction tear_down);
void registry_drop(const char *pattern);
