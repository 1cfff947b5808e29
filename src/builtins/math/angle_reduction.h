/* Takes whole steps of a half or a quarter turn out of an angle. */
#pragma once

#include "builtins/math/real.h"

/* Up to here, a few words of pi suffice. */
#define MODERATE_ANGLE PICK(0x1p17f, (__sorrel_has_fma() ? 0x1p40 : 0x1p20))
#define PI_LOWEST PICK(-0x1.ee59dap-49f, -0x1.f1976b7ed8fbcp-109)

/* From here on, a number times any piece of 1 / (2 pi) is an integer. */
#define ONLY_WHOLE_TURNS (2 / (EPSILON * EPSILON))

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

/* Payne and Hanek's idea: |x| / (2 pi) is summed from exact pieces, dropping whole turns and
 * setting whole steps aside on the way, so that the sum keeps its precision however much cancels.
 * It skips the pieces that give only whole turns, and stops at the first that is far below its last
 * bit. That leaves about three, and a loop is a fraction of the code of picking those. */
HELPER Reduced reduce_huge(real x, int step, bool quarter_more) {
    real steps_per_turn = 1 << step, rounder = ROUNDER / steps_per_turn, whole = 0;
    Wide rest = {quarter_more ? 0.25f : 0, 0};
    real a = at_most(fabs(x), MAX_FINITE);
    for (int i = 0; a > fabs(rest.high) * (EPSILON / 16); i++, a *= EPSILON / 2) {
        if (a >= ONLY_WHOLE_TURNS) continue;
        Wide piece = fractional_product(a, TURNS_PER_RADIAN[i]);
        /* This is exact in either order, as the rest is a multiple of the piece's last bit. */
        Wide sum = ordered_sum(rest.high, piece.high);
        real nearest = sum.high + rounder - rounder;
        rest = ordered_sum(sum.high - nearest, sum.low + piece.low + rest.low);
        whole += nearest;
    }
    real nan_if_infinite = x - x;
    real low = mad(rest.high, 2 * PI_LOW, mad(rest.low, 2 * PI, nan_if_infinite));
    return (Reduced){fused(rest.high, 2 * PI, low), to_bits(whole + rounder)};
}

HELPER bool is_huge(real x) { return fabs(x) >= MODERATE_ANGLE; }

/* a - n pi, for a multiple n of 1/2. Without fma, pi is cut into words of 33 bits, whose products
 * with n are exact in double. */
HELPER real less_half_turns(real a, real n) {
    if (__sorrel_has_fma()) return mad(n, -PI_LOWEST, fused(n, -PI_LOW, fused(n, -PI, a)));
    double first = 0x1.921fb544p1, second = 0x1.0b4611a6p-33, third = 0x1.3198a2ep-68;
    double rest = a - n * first;
    if (IS_FLOAT) return rest - n * (second + third);
    return rest - n * second - n * third - n * 0x1.b839a252049c1p-103;
}

/* Like reduce_huge, reduces |x|, or |x| + pi / 2 if `quarter_more`. */
HELPER Reduced reduce_moderate(real x, int step, bool quarter_more) {
    real a = fabs(x), rounder = ROUNDER / (1 << (step - 1)), offset = quarter_more ? 0.5f : 0;
    real shifted =
        quarter_more ? mad(a, INVERSE_PI, offset) + rounder : mad(a, INVERSE_PI, rounder);
    return (Reduced){less_half_turns(a, shifted - rounder - offset), to_bits(shifted)};
}

HELPER Reduced reduce(real x, int step, bool quarter_more) {
    Reduced reduced = reduce_moderate(x, step, quarter_more);
    if (RARELY(is_huge(x))) reduced = reduce_huge(x, step, quarter_more);
    return reduced;
}
