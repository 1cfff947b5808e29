/* Sine, cosine and tangent. A lone sine or cosine is reduced by half turns and needs a single
 * polynomial; sincos and tan need both functions, so they reduce by quarter turns to shorter ones.
 *
 * `any_size` is false where huge arguments need not be accurate, which saves their code. */
#pragma once

#include "builtins/math/real.h"
#include "builtins/math/round_to_odd.h"

/* Up to here, three words of pi suffice. */
#define MODERATE_ANGLE PICK(0x1p17f, 0x1p40)
#define PI_LOWEST PICK(-0x1.ee59dap-49f, -0x1.f1976b7ed8fbcp-109)

/* Far below the last bit of the smallest rest that any number leaves. */
#define NEGLIGIBLE_TURNS PICK(0x1p-62f, 0x1p-124)

/* A step is 2^-k turns; these are the values of k. */
enum { HALF_TURNS = 1, QUARTER_TURNS = 2 };

/* An angle as `steps` steps, of which only the low bits are kept, and at most half a step more. */
typedef struct {
    real rest;
    bits steps;
} Reduced;

/* a * b less a whole number, exactly. */
HELPER Wide fractional_product(real a, real b) {
    Wide product = exact_product(a, b);
    return ordered_sum(product.high - rint(product.high), product.low - rint(product.low));
}

/* Payne and Hanek's idea: a / (2 pi) is summed from exact pieces, dropping whole turns and setting
 * whole steps aside on the way, so that the sum keeps its precision however much cancels. A loop
 * is slower than picking the few pieces that matter, but is a tenth of the code at each call. */
HELPER Reduced reduce_huge(real a, int step, bool quarter_more) {
    real steps_per_turn = 1 << step, rounder = ROUNDER / steps_per_turn, whole = 0;
    Wide rest = {quarter_more ? 0.25f : 0, 0};
    for (int i = 0; a > NEGLIGIBLE_TURNS; i++, a *= EPSILON / 2) {
        Wide piece = fractional_product(a, TURNS_PER_RADIAN[i]);
        real sum = rest.high + piece.high, nearest = sum + rounder - rounder;
        rest = ordered_sum(sum - nearest, sum_error(rest.high, piece.high) + piece.low + rest.low);
        whole += nearest;
    }
    real low = mad(rest.high, 2 * PI_LOW, rest.low * (2 * PI));
    return (Reduced){fused(rest.high, 2 * PI, low), to_bits(whole + rounder)};
}

/* Reduces |x|, or |x| + pi / 2 if `quarter_more`. */
HELPER Reduced reduce(real x, int step, bool quarter_more, bool any_size) {
    real a = fabs(x), per_half_turn = 1 << (step - 1), offset = quarter_more ? 0.5f : 0;
    real shifted = quarter_more ? mad(a, INVERSE_PI, offset) + ROUNDER
                                : mad(a, per_half_turn * INVERSE_PI, ROUNDER);
    real n = shifted - ROUNDER - offset, rest = fused(n, -PI / per_half_turn, a);
    rest = mad(n, -PI_LOWEST / per_half_turn, fused(n, -PI_LOW / per_half_turn, rest));
    Reduced reduced = {rest, to_bits(shifted)};
    if (any_size && RARELY(is_within(a, MODERATE_ANGLE, INFINITY)))
        reduced = reduce_huge(a, step, quarter_more);
    return reduced;
}

/* Bit `index` of the steps, in the place of the sign. */
HELPER bits as_sign(bits steps, int index) { return steps << (BITS(bits) - 1 - index); }

/* For |r| <= pi / 2. Rounding must not take a sine past 1, where acos or sqrt would fail on it. */
HELPER real small_sin(real r) { return within(ODD_SERIES(SIN, r), 1); }

/* For |r| <= pi / 4. */
HELPER real octant_sin(real r) { return ODD_SERIES(OCTANT_SIN, r); }
HELPER real octant_cos(real r) { return mad(r * r, POLYNOMIAL(OCTANT_COS, r * r), (real)1); }

HELPER real octant_tan(real r, bool quarter_more) {
    real sine = octant_sin(r), cosine = octant_cos(r);
    return (quarter_more ? -cosine : sine) / (quarter_more ? sine : cosine);
}

HELPER real sine(real x, bool any_size) {
    Reduced reduced = reduce(x, HALF_TURNS, false, any_size);
    return flip_sign(small_sin(reduced.rest), as_sign(reduced.steps, 0) ^ to_bits(x));
}

HELPER real cosine(real x, bool any_size) {
    Reduced reduced = reduce(x, HALF_TURNS, true, any_size);
    return flip_sign(small_sin(reduced.rest), as_sign(reduced.steps, 0));
}

ELEMENTWISE real sin(real x) { return sine(x, true); }
ELEMENTWISE real cos(real x) { return cosine(x, true); }

ELEMENTWISE real tan(real x) {
    Reduced reduced = reduce(x, QUARTER_TURNS, false, true);
    return flip_sign(octant_tan(reduced.rest, reduced.steps & 1), to_bits(x));
}

HELPER real sincos_both(real x, private real *cos_x) {
    Reduced reduced = reduce(x, QUARTER_TURNS, false, true);
    real sin_r = octant_sin(reduced.rest), cos_r = octant_cos(reduced.rest);
    bool swapped = reduced.steps & 1;
    *cos_x = flip_sign(swapped ? sin_r : cos_r, as_sign(reduced.steps + 1, 1));
    return flip_sign(swapped ? cos_r : sin_r, as_sign(reduced.steps, 1) ^ to_bits(x));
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
    if (rest == 0) result = flip_sign(fabs(result), as_sign(to_bits(shifted), 1));
    return flip_sign(result, to_bits(x));
}
