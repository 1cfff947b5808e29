/* Rounding to integers, and the parts on either side of the point. */
#pragma once

#include "builtins/math/real.h"

ELEMENTWISE real rint(real x) {
    if (__sorrel_has_rounding()) return __builtin_elementwise_roundeven(x);
    real integral = 1 / EPSILON;
    return fabs(x) < integral ? copysign(fabs(x) + integral - integral, x) : x;
}

ELEMENTWISE real floor(real x) {
    if (__sorrel_has_rounding()) return __builtin_elementwise_floor(x);
    real nearest = rint(x);
    return nearest - (nearest > x ? 1.0f : 0.0f);
}

ELEMENTWISE real ceil(real x) {
    return __sorrel_has_rounding() ? __builtin_elementwise_ceil(x) : -floor(-x);
}

ELEMENTWISE real trunc(real x) {
    return __sorrel_has_rounding() ? __builtin_elementwise_trunc(x) : copysign(floor(fabs(x)), x);
}

/* Adding a whole half would carry the number just below a half up to 1. */
ELEMENTWISE real round(real x) { return trunc(x + copysign(0.5f - EPSILON / 4, x)); }

HELPER real fract_both(real x, private real *whole) {
    *whole = floor(x);
    if (x == 0) return x;
    return fabs(x) == INFINITY ? copysign((real)0, x) : at_most(x - *whole, 1 - EPSILON / 2);
}
EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, fract, real)

HELPER real modf_both(real x, private real *whole) {
    *whole = trunc(x);
    return copysign(x == *whole ? 0 : x - *whole, x);
}
EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, modf, real)
