/* Functions that take numbers apart and put them together. */
#pragma once

#include "builtins/math/real.h"

HELPER bool has_exponent(real x) { return x != 0 && is_finite(x); }

HELPER real frexp_both(real x, private int *exponent) {
    bool subnormal = fabs(x) < MIN_NORMAL;
    bits normal = to_bits(x * (subnormal ? power_of_two(SUBNORMAL_SHIFT) : 1));
    bits field = to_bits((real)INFINITY);
    int biased = (normal & field) >> FRACTION_BITS;
    int bias = EXPONENT_BIAS - 1 + (subnormal ? SUBNORMAL_SHIFT : 0);
    *exponent = has_exponent(x) ? biased - bias : 0;
    return has_exponent(x) ? from_bits((normal & ~field) | to_bits((real)0.5f)) : x;
}
EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, frexp, int)

/* The exponent of a number that has one. */
HELPER int exponent_of(real x) {
    int exponent;
    frexp_both(x, &exponent);
    return exponent - 1;
}

ELEMENTWISE int ilogb(real x) {
    _Static_assert(FP_ILOGBNAN == INT_MAX, "a NaN gives what an infinity gives");
    return has_exponent(x) ? exponent_of(x) : x == 0 ? FP_ILOGB0 : INT_MAX;
}

ELEMENTWISE real logb(real x) {
    return has_exponent(x) ? (real)exponent_of(x) : x == 0 ? -INFINITY : fabs(x);
}

ELEMENTWISE real ldexp(real x, int n) {
    if (__sorrel_has_ldexp()) return __builtin_elementwise_ldexp(x, n);
    int exponent, limit = EXPONENT_BIAS * 3 / 2;
    real fraction = frexp_both(x, &exponent);
    return to_real((Scaled){fraction, clamp(n, -limit - exponent, limit - exponent) + exponent});
}

ELEMENTWISE real nan(bits code) { return from_bits(to_bits((real)NAN) | code); }

ELEMENTWISE real nextafter(real x, real y) {
    real next = from_bits(to_bits(x) + ((x < y) == (x > 0) ? 1 : -1));
    if (x == 0) next = copysign(from_bits(1), y);
    return x < y || x > y ? next : x == y ? y : x + y;
}
