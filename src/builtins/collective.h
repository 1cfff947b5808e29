/* What the sub-group and work-group functions share: the ways to combine values. */
#pragma once

#include "builtins/overloads.h"

#define DEFINE_INTEGER_COMBINE(type)                               \
    HELPER type combine(int how, type x, type y) {                 \
        UNSIGNED(type) a = x, b = y;                               \
        switch (how) {                                             \
        case COMBINE_ADD: return a + b;                            \
        case COMBINE_MUL: return a * b;                            \
        case COMBINE_MIN: return __builtin_elementwise_min(x, y);  \
        case COMBINE_MAX: return __builtin_elementwise_max(x, y);  \
        case COMBINE_UMIN: return __builtin_elementwise_min(a, b); \
        case COMBINE_UMAX: return __builtin_elementwise_max(a, b); \
        case COMBINE_AND: return a & b;                            \
        case COMBINE_OR: return a | b;                             \
        default: return a ^ b;                                     \
        }                                                          \
    }
EACH_INTEGER(DEFINE_INTEGER_COMBINE)

#define DEFINE_FLOAT_COMBINE(type)                                   \
    HELPER type combine(int how, type x, type y) {                   \
        switch (how) {                                               \
        case COMBINE_ADD: return x + y;                              \
        case COMBINE_MUL: return x * y;                              \
        case COMBINE_MIN: return __builtin_elementwise_minnum(x, y); \
        default: return __builtin_elementwise_maxnum(x, y);          \
        }                                                            \
    }
EACH_FLOAT(DEFINE_FLOAT_COMBINE)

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
