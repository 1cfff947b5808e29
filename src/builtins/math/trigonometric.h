/* Sine, cosine and tangent.
 *
 * An angle that is reduced by half turns needs one polynomial. By quarter turns it needs two short
 * ones, which give both the sine and the cosine. For float that costs about the same, so there sin
 * and cos go by quarters and share all their work when they have the same argument. */
#pragma once

#include "builtins/math/angle_reduction.h"

/* Bit `index` of the steps, in the place of the sign. */
HELPER bits as_sign(bits steps, int index) { return steps << (BITS(bits) - 1 - index); }

/* For |r| <= pi / 2. Rounding must not take a sine past 1, where acos or sqrt would fail on it. */
HELPER real small_sin(real r) { return within(ODD_SERIES(SIN, r), 1); }

/* tan r or its inverse, for |r| <= pi / 4. */
HELPER real octant_tan(real r, bool inverse) {
    real above = mad(r * r * r, polynomial(TAN_ABOVE + 1, COUNT(TAN_ABOVE) - 1, r * r), r);
    real below = POLYNOMIAL(TAN_BELOW, r * r);
    return (inverse ? below : above) / (inverse ? above : below);
}

/* The sine or the cosine of x, given its reduction by quarter turns. */
HELPER real from_quarters(Reduced reduced, real x, bool is_cosine) {
    real r = reduced.rest, sin_r = ODD_SERIES(OCTANT_SIN, r);
    real cos_r = mad(r * r, POLYNOMIAL(OCTANT_COS, r * r), (real)1);
    bool swapped = reduced.steps & 1;
    if (is_cosine) return flip_sign(swapped ? sin_r : cos_r, as_sign(reduced.steps + 1, 1));
    return flip_sign(swapped ? cos_r : sin_r, as_sign(reduced.steps, 1) ^ to_bits(x));
}

/* Stays within [-1, 1] even if it is given a huge x that was not reduced as one. */
HELPER real from_halves(Reduced reduced, real x, bool is_cosine) {
    bits sign = as_sign(reduced.steps, 0) ^ (is_cosine ? 0 : to_bits(x));
    return flip_sign(small_sin(reduced.rest), sign);
}

HELPER real sin_or_cos(real x, bool is_cosine) {
    if (!IS_FLOAT) return from_halves(reduce(x, HALF_TURNS, is_cosine), x, is_cosine);
    /* The usual result does not pass through the branch, or two calls could not share it. */
    real result = from_quarters(reduce_moderate(x, QUARTER_TURNS, false), x, is_cosine);
    if (RARELY(is_huge(x)))
        result = from_quarters(reduce_huge(x, QUARTER_TURNS, false), x, is_cosine);
    return result;
}

ELEMENTWISE real sin(real x) { return sin_or_cos(x, false); }
ELEMENTWISE real cos(real x) { return sin_or_cos(x, true); }

ELEMENTWISE real tan(real x) {
    Reduced reduced = reduce(x, QUARTER_TURNS, false);
    bits sign = as_sign(reduced.steps, 0) ^ to_bits(x);
    return flip_sign(octant_tan(reduced.rest, reduced.steps & 1), sign);
}

HELPER real sincos_both(real x, private real *cos_x) {
    Reduced reduced = reduce(x, QUARTER_TURNS, false);
    *cos_x = from_quarters(reduced, x, true);
    return from_quarters(reduced, x, false);
}
EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, sincos, real)

/* sin(pi r) for |r| <= 1/2, with +0 for either zero. As a polynomial in what r^2 lacks of 1/4 it is
 * exact at the ends, and rounding cannot take it past 1. */
HELPER real small_sinpi(real r) {
    real lack = mad(-r, r, (real)0.25f);
    return mad(r, mad(lack, POLYNOMIAL(SINPI, lack), (real)2), (real)0);
}

ELEMENTWISE real sinpi(real x) {
    /* The parity is wrong for huge numbers, but they are integers, and either zero gives +0. */
    real a = fabs(x), rest = flip_sign(a - rint(a), as_sign(to_bits(a + 1 / EPSILON), 0));
    return flip_sign(small_sinpi(rest), to_bits(x));
}

ELEMENTWISE real cospi(real x) { return small_sinpi(0.5f - fabs(mad(rint(x / 2), (real)-2, x))); }

ELEMENTWISE real tanpi(real x) {
    /* Ties go to even, which gives the poles their signs. Zeros have those of sinpi / cospi. */
    real rest = x - rint(x), a = fabs(rest);
    real result = copysign(octant_tan(PI * at_most(a, 0.5f - a), a > 0.25f), rest);
    if (RARELY(rest == 0)) result = copysign((real)0, rint(x / 2) == x / 2 ? x : -x);
    return result;
}
