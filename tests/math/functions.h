/* Every function under test, with its reference and the specification's bounds. */
#pragma once

#include "precision.h"

#include <stdbool.h>

typedef struct Arguments {
    long double x, y, z;
    int n;
} Arguments;

typedef struct Function {
    /* OpenCL C in `T x, y, z` and `int n`. `T t` and `int i` may take second results. */
    const char *expression;
    double bound, half_bound; /* In ulp. A function without a half_bound exists only for float. */
    double reach;       /* Besides numbers of every size, [-reach, reach] is sampled closely. */
    bool only_in_reach; /* The bound holds nowhere else. */
    bool either_zero;   /* The sign of a zero result is open. */
    bool may_flush;     /* A subnormal argument or result may count as zero. */
} Function;

extern const Function FUNCTIONS[];
extern const size_t FUNCTION_COUNT;

long double function_reference(const Function *function, const Precision *precision,
                               Arguments arguments);
