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

/* For |r| <= pi / 4. */
HELPER real octant_tan(real r, bool quarter_more) {
    real above = mad(r * r * r, polynomial(TAN_ABOVE + 1, COUNT(TAN_ABOVE) - 1, r * r), r);
    real below = POLYNOMIAL(TAN_BELOW, r * r);
    return (quarter_more ? -below : above) / (quarter_more ? above : below);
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
    return flip_sign(octant_tan(reduced.rest, reduced.steps & 1), to_bits(x));
}

HELPER real sincos_both(real x, private real *cos_x) {
    Reduced reduced = reduce(x, QUARTER_TURNS, false);
    *cos_x = from_quarters(reduced, x, true);
    return from_quarters(reduced, x, false);
}
EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, sincos, real)

/* |x| half turns, brought exactly into [-1, 1]. */
HELPER real without_whole_turns(real x) { return mad(rint(fabs(x) / 2), (real)-2, fabs(x)); }

ELEMENTWISE real sinpi(real x) {
    /* The parity is wrong for huge numbers, but they are integers, and either zero gives +0. */
    real a = fabs(x), rest = flip_sign(a - rint(a), as_sign(to_bits(a + 1 / EPSILON), 0));
    return flip_sign(small_sin(PI * rest), to_bits(x));
}

ELEMENTWISE real cospi(real x) { return small_sin(PI * (0.5f - fabs(without_whole_turns(x)))); }

ELEMENTWISE real tanpi(real x) {
    real h = without_whole_turns(x), shifted = mad(h, (real)2, ROUNDER);
    real rest = mad(shifted - ROUNDER, (real)-0.5f, h);
    real result = octant_tan(PI * rest, to_bits(shifted) & 1);
    /* Zeros and poles are positive in the first half of a turn, and negative in the second. */
    if (RARELY(rest == 0)) result = flip_sign(fabs(result), as_sign(to_bits(shifted), 1));
    return flip_sign(result, to_bits(x));
}
