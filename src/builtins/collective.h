/* What the sub-group and work-group functions share: the ways to combine values. */
#pragma once

#include "builtins/overloads.h"

/* clang-format off */
/* Calls `define(type, operation, how, identity)` for the operations that every group function has. */
#define COMMON_OPERATIONS(define, type, how_min, how_max, lowest, highest) \
    define(type, add, COMBINE_ADD, 0)                                      \
    define(type, min, how_min, highest)                                    \
    define(type, max, how_max, lowest)
#define EACH_COMMON_OPERATION(define)                                               \
    COMMON_OPERATIONS(define, char, COMBINE_MIN, COMBINE_MAX, CHAR_MIN, CHAR_MAX)   \
    COMMON_OPERATIONS(define, short, COMBINE_MIN, COMBINE_MAX, SHRT_MIN, SHRT_MAX)  \
    COMMON_OPERATIONS(define, int, COMBINE_MIN, COMBINE_MAX, INT_MIN, INT_MAX)      \
    COMMON_OPERATIONS(define, long, COMBINE_MIN, COMBINE_MAX, LONG_MIN, LONG_MAX)   \
    COMMON_OPERATIONS(define, uchar, COMBINE_UMIN, COMBINE_UMAX, 0, UCHAR_MAX)      \
    COMMON_OPERATIONS(define, ushort, COMBINE_UMIN, COMBINE_UMAX, 0, USHRT_MAX)     \
    COMMON_OPERATIONS(define, uint, COMBINE_UMIN, COMBINE_UMAX, 0, UINT_MAX)        \
    COMMON_OPERATIONS(define, ulong, COMBINE_UMIN, COMBINE_UMAX, 0, ULONG_MAX)      \
    COMMON_OPERATIONS(define, half, COMBINE_MIN, COMBINE_MAX, -INFINITY, INFINITY)  \
    COMMON_OPERATIONS(define, float, COMBINE_MIN, COMBINE_MAX, -INFINITY, INFINITY) \
    COMMON_OPERATIONS(define, double, COMBINE_MIN, COMBINE_MAX, -INFINITY, INFINITY)
/* clang-format on */
