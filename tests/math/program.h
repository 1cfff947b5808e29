/* How the tests of the math library are declared, and how they build their kernels. */
#pragma once

#include "precision.h"
#include "support/registry.h"

/* Three tests with one body, which sees its `precision`. */
#define TEST_EACH_PRECISION(test)                 \
    static void test(const Precision *precision); \
    TEST(test##_in_half) { test(&HALF); }         \
    TEST(test##_in_float) { test(&FLOAT); }       \
    TEST(test##_in_double) { test(&DOUBLE); }     \
    static void test(const Precision *precision)

/* Builds `source` with T as the precision's type, T2 to T16 as its vectors, and EPSILON. */
cl_program build_for(const Precision *precision, const char *source, const char *options);
cl_kernel numbered_kernel(cl_program program, size_t number);
