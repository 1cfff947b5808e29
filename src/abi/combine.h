/* What the sub-group primitives and their implementations agree on. Read by C and OpenCL C. */
#pragma once

/* How a sub-group's values are combined. */
enum {
    COMBINE_ADD,
    COMBINE_MUL,
    COMBINE_MIN, /* Signed, or floating-point as fmin. */
    COMBINE_MAX,
    COMBINE_UMIN,
    COMBINE_UMAX,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
};

/* The local memory that the work-group functions may use. */
enum { GROUP_SCRATCH_BYTES = 4096 };
