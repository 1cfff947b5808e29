/* Takes whole steps of a half or a quarter turn out of an angle. */
#pragma once

#include "builtins/math/wide.h"

/* Up to here, a few words of pi suffice. */
#define MODERATE_ANGLE PICK(0x1p17f, (__sorrel_has_fma() ? 0x1p40 : 0x1p20))
#define PI_LOWEST PICK(-0x1.ee59dap-49f, -0x1.f1976b7ed8fbcp-109)

/* A row of TURNS serves this many octaves, counting from 2. */
#define OCTAVES_PER_ROW PICK(8, 32)
#define TURN_ROWS ((EXPONENT_BIAS + 1) / OCTAVES_PER_ROW)

/* A step is 2^-k turns; these are the values of k. */
enum { HALF_TURNS = 1, QUARTER_TURNS = 2 };

/* An angle as `steps` steps, of which only the low bits are kept, and at most half a step more. */
typedef struct {
    real rest;
    bits steps;
} Reduced;

/* Payne and Hanek's idea: |x| is a whole number of units, so the whole turns in a unit can be left
 * out, and a table has the rest in four pieces. The steps are taken out before any rounding, so the
 * sum keeps its precision however much cancels. */
HELPER Reduced reduce_huge(real x, int step, bool quarter_more) {
    bits row_size = (bits)OCTAVES_PER_ROW << FRACTION_BITS;
    real units = from_bits(to_bits(x) % row_size + to_bits(1 / EPSILON));
    uint row = to_bits(x) / row_size % TURN_ROWS;
    real pieces[4];
    UNROLLED for (int i = 0; i < 4; i++) pieces[i] = (TURNS + i * TURN_ROWS)[row];

    real turns = fused(units, pieces[0], -rint(units * pieces[0]));
    real rounder = ROUNDER / (1 << step), offset = quarter_more ? 0.25f : NOTHING;
    real shifted = mad(units, pieces[1], turns) + offset + rounder;
    Wide rest = {turns - (shifted - rounder - offset), NOTHING};
    rest = plus_product(plus_product(rest, units, pieces[1]), units, pieces[2]);

    real low = mad(units, pieces[3], rest.low), nan_if_infinite = x - x;
    low = mad(rest.high, 2 * PI_LOW, mad(low, 2 * PI, nan_if_infinite));
    return (Reduced){fused(rest.high, 2 * PI, low), to_bits(shifted)};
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
