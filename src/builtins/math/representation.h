/* Functions that take numbers apart and put them together. */
#pragma once

#include "builtins/math/real.h"

/* What to take from the bits of a normal x above zero, to bring it into [least, 2 least). */
HELPER bits exponent_field(real x, real least) {
    return (to_bits(x) - to_bits(least)) & ~FRACTION_MASK;
}

/* The signed number in an exponent's field. Only AVX-512 converts vectors of 64-bit integers, so
 * for double it is put, with its sign flipped, into a number whose last bit counts ones. */
HELPER real field_value(bits field) {
    if (IS_FLOAT) return (int)field >> FRACTION_BITS;
    real holder = 1 / EPSILON + (SIGN_BIT >> FRACTION_BITS);
    return from_bits(to_bits(holder) ^ field >> FRACTION_BITS) - holder;
}

HELPER Scaled split_normal(real x, real least) {
    bits field = exponent_field(x, least);
    return (Scaled){from_bits(to_bits(x) - field), field_value(field)};
}

/* The exponent is -infinity for zero, infinity for infinity, and a NaN below zero. */
HELPER Scaled split_bits(real x, real least) {
    Scaled parts = split_normal(x, least);
    if (RARELY(!is_within(x, MIN_NORMAL, INFINITY))) {
        parts = split_normal(x * power_of_two(SUBNORMAL_SHIFT), least);
        parts.exponent += x == 0 ? -INFINITY : x == INFINITY ? x : x > 0 ? -SUBNORMAL_SHIFT : NAN;
    }
    return parts;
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
    int field = (uint)(to_bits(x) >> FRACTION_BITS) & (2 * EXPONENT_BIAS + 1);
    int result = field - EXPONENT_BIAS;
    if (RARELY((uint)field - 1 >= 2 * EXPONENT_BIAS)) {
        _Static_assert(FP_ILOGBNAN == INT_MAX, "an infinity and a NaN have one result");
        int scaled = to_bits(fabs(x) * power_of_two(SUBNORMAL_SHIFT)) >> FRACTION_BITS;
        result = field ? INT_MAX : scaled ? scaled - EXPONENT_BIAS - SUBNORMAL_SHIFT : FP_ILOGB0;
    }
    return result;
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
