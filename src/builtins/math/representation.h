/* Functions that take numbers apart and put them together. */
#pragma once

#include "builtins/math/real.h"

HELPER bool has_exponent(real x) { return x != 0 && is_finite(x); }

/* x as a fraction in [1/2, 1) and an exponent, if it has one. */
HELPER Scaled decompose(real x) {
    if (__sorrel_has_scaling()) {
        real exponent = PRIMITIVE(exponent)(x) + 1;
        return (Scaled){PRIMITIVE(scale)(x, -exponent), exponent};
    }
    bool subnormal = fabs(x) < MIN_NORMAL;
    bits normal = to_bits(x * (subnormal ? power_of_two(SUBNORMAL_SHIFT) : 1));
    bits field = to_bits((real)INFINITY);
    real bias = subnormal ? EXPONENT_BIAS - 1 + SUBNORMAL_SHIFT : EXPONENT_BIAS - 1;
    return (Scaled){from_bits((normal & ~field) | to_bits((real)0.5f)),
                    field_value(normal & field) - bias};
}

HELPER real frexp_both(real x, private int *exponent) {
    Scaled parts = has_exponent(x) ? decompose(x) : (Scaled){x, 0};
    *exponent = parts.exponent;
    return parts.fraction;
}
EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, frexp, int)

ELEMENTWISE real logb(real x) {
    if (__sorrel_has_scaling()) return PRIMITIVE(exponent)(x);
    return has_exponent(x) ? decompose(x).exponent - 1 : x == 0 ? -INFINITY : fabs(x);
}

ELEMENTWISE int ilogb(real x) {
    _Static_assert(FP_ILOGB0 == INT_MIN && FP_ILOGBNAN == INT_MAX, "the ends of int's range");
    real exponent = logb(x);
    return exponent < INFINITY ? (int)at_least(exponent, INT_MIN) : INT_MAX;
}

ELEMENTWISE real ldexp(real x, int n) {
    if (__sorrel_has_scaling()) return PRIMITIVE(scale)(x, n);
    Scaled parts = decompose(x);
    parts.exponent = within(parts.exponent + n, EXPONENT_BIAS * 1.5f);
    return has_exponent(x) ? to_real(parts) : x;
}

ELEMENTWISE real nan(bits code) { return from_bits(to_bits((real)NAN) | code); }

ELEMENTWISE real nextafter(real x, real y) {
    real next = from_bits(to_bits(x) + ((x < y) == (x > 0) ? 1 : -1));
    if (x == 0) next = copysign(from_bits(1), y);
    return x < y || x > y ? next : x == y ? y : x + y;
}
