/* Signs, comparisons and multiply-add. */
#pragma once

#include "builtins/math/round_to_odd.h"
#include "builtins/math/wide.h"

ELEMENTWISE real fabs(real x) { return __builtin_elementwise_abs(x); }
ELEMENTWISE real copysign(real x, real y) { return __builtin_elementwise_copysign(x, y); }
ELEMENTWISE real fmax(real x, real y) { return __builtin_elementwise_maxnum(x, y); }
ELEMENTWISE real fmin(real x, real y) { return __builtin_elementwise_minnum(x, y); }
ELEMENTWISE real fdim(real x, real y) { return x <= y ? 0 : x - y; }

ELEMENTWISE real maxmag(real x, real y) {
    return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y);
}

ELEMENTWISE real minmag(real x, real y) {
    return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y);
}

ELEMENTWISE real mad(real a, real b, real c) {
#pragma OPENCL FP_CONTRACT ON
    return a * b + c;
}

ELEMENTWISE real fma(real a, real b, real c) {
    if (__sorrel_has_fma()) return __builtin_elementwise_fma(a, b, c);
    if (IS_FLOAT) return (real)sum_to_odd((double)a * b, (double)c);

    /* Boldo and Melquiond's emulation, which holds while no part overflows or underflows. */
    Wide product = exact_product(a, b);
    real sum = product.high + c;
    real result = sum + sum_to_odd(sum_error(product.high, c), product.low);
    bool tiny = fabs(product.high) < MIN_NORMAL / (EPSILON * EPSILON * EPSILON),
         huge = !is_finite(result);
    if (RARELY(tiny | huge)) result = __builtin_elementwise_fma(a, b, c);
    return result;
}
