/* Functions that take numbers apart and put them together. */
#pragma once

#include "builtins/math/real.h"

/* The exponent field that, taken from a normal x, leaves a fraction in [least, 2 least). */
HELPER bits octave_field(real x, real least) {
    return (to_bits(x) - to_bits(least)) & -((bits)1 << FRACTION_BITS);
}

/* The signed number in an exponent field. Only AVX-512 converts vectors of 64-bit integers, so this
 * goes through the leading word. */
HELPER real field_value(bits field) {
    int rest = BITS(real) - 32;
    return (int)(field >> rest) >> (FRACTION_BITS - rest);
}

/* The fraction is in [least, 2 least). The exponent is -infinity for zero, infinity for infinity,
 * and a NaN below zero. */
HELPER Scaled split_bits(real x, real least) {
    real offset = 0;
    if (RARELY(!is_within(x, MIN_NORMAL, INFINITY))) {
        offset = x == 0 ? -INFINITY : x == INFINITY ? INFINITY : x > 0 ? -SUBNORMAL_SHIFT : NAN;
        x *= power_of_two(SUBNORMAL_SHIFT);
    }
    bits field = octave_field(x, least);
    return (Scaled){from_bits(to_bits(x) - field), field_value(field) + offset};
}

/* x as a fraction in [1, 2), if it has an exponent, and logb x. */
HELPER Scaled decompose(real x) {
    if (__sorrel_has_scaling()) {
        real exponent = PRIMITIVE(exponent)(x);
        return (Scaled){PRIMITIVE(scale)(x, -exponent), exponent};
    }
    Scaled parts = split_bits(fabs(x), 1);
    return (Scaled){copysign(parts.fraction, x), parts.exponent};
}

HELPER real frexp_both(real x, private int *exponent) {
    Scaled parts = decompose(x);
    *exponent = is_finite(parts.exponent) ? parts.exponent + 1 : 0;
    return is_finite(parts.exponent) ? parts.fraction / 2 : x;
}
EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, frexp, int)

ELEMENTWISE real logb(real x) { return decompose(x).exponent; }

ELEMENTWISE int ilogb(real x) {
    _Static_assert(FP_ILOGB0 == INT_MIN && FP_ILOGBNAN == INT_MAX, "the ends of int's range");
    float exponent = logb(x);
    return exponent < INFINITY ? (int)max(exponent, (float)INT_MIN) : INT_MAX;
}

ELEMENTWISE real ldexp(real x, int n) {
    if (__sorrel_has_scaling()) return PRIMITIVE(scale)(x, n);
    real result = x * power_of_two(n);
    if (RARELY((uint)n + (EXPONENT_BIAS - 1) >= 2 * EXPONENT_BIAS)) {
        Scaled parts = decompose(x);
        Scaled moved = {parts.fraction, within(parts.exponent + n, EXPONENT_BIAS * 1.5f)};
        result = is_finite(parts.exponent) ? to_real(moved) : x;
    }
    return result;
}

ELEMENTWISE real nan(bits code) { return from_bits(to_bits((real)NAN) | code); }

ELEMENTWISE real nextafter(real x, real y) {
    real next = from_bits(to_bits(x) + ((x < y) == (x > 0) ? 1 : -1));
    if (x == 0) next = copysign(from_bits(1), y);
    return x < y || x > y ? next : x == y ? y : x + y;
}
