/* An inexact sum that is rounded to the neighbour with an odd last bit can be rounded again, to two
 * or more bits fewer, as if it were exact. That makes fma from narrower or separate operations. */
#pragma once

#include "builtins/overloads.h"

#define DEFINE_SUM_TO_ODD(type)                                 \
    HELPER type sum_error(type a, type b) {                     \
        type sum = a + b, b_part = sum - a;                     \
        return (a - (sum - b_part)) + (b - b_part);             \
    }                                                           \
    HELPER type sum_to_odd(type a, type b) {                    \
        type sum = a + b, error = sum_error(a, b);              \
        SIGNED(type) truncated = AS(SIGNED(type), sum);         \
        truncated -= (truncated ^ AS(SIGNED(type), error)) < 0; \
        return fabs(error) > 0 ? AS(type, truncated | 1) : sum; \
    }
DEFINE_SUM_TO_ODD(float)
DEFINE_SUM_TO_ODD(double)
