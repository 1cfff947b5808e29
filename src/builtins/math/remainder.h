/* Exact remainders, by long division with digits almost as wide as the fraction. */
#pragma once

#include "builtins/math/representation.h"

#define DIGIT_BITS (FRACTION_BITS - 3)
#define QUOTIENT_BITS 7 /* What remquo must give. */

typedef struct {
    real remainder;
    int quotient; /* Only its low bits. */
} Division;

/* The quotient is below 2^(DIGIT_BITS + 2), so its rounded value is right or one too large. */
HELPER Division divide_once(real a, real b) {
    real digit = trunc(a / b), rest = fused(b, -digit, a);
    /* An imitation of fma overflows where the product alone does. */
    if (!__sorrel_has_fma() && !IS_FLOAT && a > 1 / MIN_NORMAL)
        rest = 4 * fused(b / 4, -digit, a / 4);
    int quotient = rounded_integer(digit + ROUNDER) & 0xff;
    return (Division){a < b ? a : rest < 0 ? rest + b : rest, quotient - (rest < 0)};
}

HELPER Division divide_magnitudes(real x, real y) {
    real b = fabs(y), a = is_finite(x) && b > 0 ? fabs(x) : NAN;
    while (RARELY(a > b * power_of_two(DIGIT_BITS))) {
        int shift = max(exponent_of(a) - exponent_of(b) - DIGIT_BITS, QUOTIENT_BITS);
        a = divide_once(a, ldexp(b, shift)).remainder;
    }
    return divide_once(a, b);
}

ELEMENTWISE real fmod(real x, real y) { return copysign(divide_magnitudes(x, y).remainder, x); }

HELPER Division divide_to_nearest(real x, real y) {
    Division division = divide_magnitudes(x, y);
    real below = division.remainder, above = fabs(y) - below;
    bool up = above < below || (above == below && division.quotient & 1);
    int quotient = below == below ? (division.quotient + up) & ((1 << QUOTIENT_BITS) - 1) : 0;
    return (Division){flip_sign(up ? -above : below, to_bits(x)),
                      is_negative(x) != is_negative(y) ? -quotient : quotient};
}

ELEMENTWISE real remainder(real x, real y) { return divide_to_nearest(x, y).remainder; }

#define DEFINE_REMQUO(space)                                       \
    ELEMENTWISE real remquo(real x, real y, space int *quotient) { \
        Division division = divide_to_nearest(x, y);               \
        *quotient = division.quotient;                             \
        return division.remainder;                                 \
    }
EACH_WRITABLE_SPACE(DEFINE_REMQUO)
