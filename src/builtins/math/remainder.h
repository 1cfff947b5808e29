/* Exact remainders, by long division with digits almost as wide as the fraction. */
#pragma once

#include "builtins/math/representation.h"
#include "builtins/math/wide.h"

#define DIGIT_BITS (FRACTION_BITS - 3)
#define QUOTIENT_BITS 7 /* What remquo must give. */

typedef struct {
    real remainder;
    real quotient; /* Only its low bits are right. */
} Division;

/* Of positive numbers, with a small quotient that is truncated or rounded to nearest. The floating
 * quotient may be off by one, but the remainder that goes with it is exact and shows so. */
HELPER Division divide_once(real a, real b, bool nearest) {
    real digit = nearest ? rint(a / b) : trunc(a / b), finite_b = at_most(b, MAX_FINITE);
    real rest = fused(finite_b, -digit, a);
    /* An imitation of fma overflows where the product alone does. */
    if (!__sorrel_has_fma() && !IS_FLOAT && a > 1 / MIN_NORMAL && digit != 0)
        rest = 4 * fused(b / 4, -digit, a / 4);
    if (!nearest) return rest < 0 ? (Division){rest + b, digit - 1} : (Division){rest, digit};
    bool is_off = 2 * fabs(rest) > b;
    if (is_off) return (Division){rest - copysign(b, rest), digit + copysign((real)1, rest)};
    return (Division){rest, digit};
}

HELPER Division divide(real x, real y, bool nearest) {
    real a = fabs(x), b = fabs(y), limit = b * power_of_two(DIGIT_BITS);
    /* An infinite a or a zero b comes here once, and leaves a NaN. */
    while (RARELY(a > limit)) {
        real shift = logb(a) - logb(b) - DIGIT_BITS;
        real multiple = ldexp(b, (int)clamp(shift, (real)QUOTIENT_BITS, (real)(4 * EXPONENT_BIAS)));
        a = divide_once(a, multiple, false).remainder;
    }
    Division division = divide_once(a, b, nearest);
    return (Division){flip_sign(division.remainder, to_bits(x)), division.quotient};
}

ELEMENTWISE real fmod(real x, real y) { return divide(x, y, false).remainder; }
ELEMENTWISE real remainder(real x, real y) { return divide(x, y, true).remainder; }

HELPER real remquo_both(real x, real y, private int *quotient) {
    Division division = divide(x, y, true);
    int low = to_bits(division.quotient + ROUNDER) % (1 << QUOTIENT_BITS);
    *quotient = division.remainder != division.remainder ? 0
                : is_negative(x) != is_negative(y)       ? -low
                                                         : low;
    return division.remainder;
}

#define DEFINE_REMQUO(space)                                       \
    ELEMENTWISE real remquo(real x, real y, space int *quotient) { \
        int value;                                                 \
        real rest = remquo_both(x, y, &value);                     \
        *quotient = value;                                         \
        return rest;                                               \
    }
EACH_WRITABLE_SPACE(DEFINE_REMQUO)
