/* Powers, as 2^(y log2 x) with the logarithm in two words. */
#pragma once

#include "builtins/math/exponential.h"
#include "builtins/math/logarithm.h"

/* a^(y (1 + correction)), where the correction makes up for the rounding of y. Zero times an
 * infinite logarithm, or the reverse, gives a NaN, just as powr requires. */
HELPER real power(real a, real y, bool corrected, real correction) {
    if (RELAXED) return exp2(y * log2(a));
    Wide logarithm = wide_log2(a);
    if (corrected) logarithm.low = mad(logarithm.high, correction, logarithm.low);
    real exponent = y * logarithm.high, result = to_real(exp2_of_product(logarithm, y));
    return fabs(exponent) > EXP2_LIMIT ? (exponent > 0 ? INFINITY : 0) : result;
}

ELEMENTWISE real powr(real x, real y) { return power(x, y, false, 0); }

ELEMENTWISE real pow(real x, real y) {
    /* Squares are the commonest powers, and their y is usually a constant. */
    if (y == 2) return x * x;
    real result = power(fabs(x), y, false, 0);
    if (RARELY(is_negative(x) || result != result)) {
        bool integral = trunc(y) == y, odd = integral && trunc(y / 2) != y / 2;
        if (odd) result = copysign(result, x);
        if (!integral && x < 0 && x > -INFINITY) result = NAN;
        if (y == 0 || x == 1 || (x == -1 && fabs(y) == INFINITY)) result = 1;
    }
    return result;
}

ELEMENTWISE real pown(real x, int n) {
    if (n == 2) return x * x;
    /* A float may not hold all of n. */
    real y = n, lost = (real)(n & ~0xff) - y + (n & 0xff);
    real result = power(fabs(x), y, IS_FLOAT, lost / y);
    return n == 0 ? 1 : n & 1 ? copysign(result, x) : result;
}

ELEMENTWISE real rootn(real x, int n) {
    real y = 1 / (real)n, result = power(fabs(x), y, true, fused(-y, n, 1));
    return n & 1 ? copysign(result, x) : n == 0 || x < 0 ? NAN : result;
}
