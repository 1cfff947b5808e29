/* Exponentials. The nearest power of two is taken out, and a polynomial gives the rest. */
#pragma once

#include "builtins/math/real.h"

/* Beyond this, 2^x is zero or infinite. */
#define EXP2_LIMIT PICK(160.0f, 1100.0)

/* Adding this rounds to a step: an octave, or a sixteenth of one where a table can be looked up. */
#define STEP_ROUNDER (__sorrel_has_scaling() ? ROUNDER / 16 : ROUNDER)

/* 2^(steps + rest), given steps + STEP_ROUNDER and a rest of at most half a step. With `finer`,
 * a step's own rounding is made up for, so that results such as 10^3 come out exact. */
HELPER Scaled exp2_of_steps(real key, real rest, bool finer) {
    real steps = key - STEP_ROUNDER;
    if (!__sorrel_has_scaling()) return (Scaled){mad(POLYNOMIAL(EXP2, rest), rest, (real)1), steps};
    real step = PRIMITIVE(lookup)(key, EXP2_STEPS);
    real error = finer ? PRIMITIVE(lookup)(key, EXP2_STEP_ERRORS) : NOTHING;
    return (Scaled){mad(mad(POLYNOMIAL(STEP_EXP2, rest), rest, error), step, step), steps};
}

/* 2^(x y), where x.low is about as small as x.high's last bit. */
HELPER Scaled exp2_of_product(Wide x, real y, bool finer) {
    real key = mad(y, x.high, STEP_ROUNDER), steps = key - STEP_ROUNDER;
    return exp2_of_steps(key, mad(y, x.low, fused(y, x.high, -steps)), finer);
}

HELPER Scaled scaled_exp(real x) { return exp2_of_product((Wide){LOG2E, LOG2E_LOW}, x, false); }

ELEMENTWISE real exp(real x) { return to_real(scaled_exp(within(x, EXP2_LIMIT * 0.7f))); }

ELEMENTWISE real exp2(real x) {
    if (IS_FLOAT && __sorrel_has_approximations()) return __sorrel_approximate_exp2(x);
    x = within(x, EXP2_LIMIT);
    real key = x + STEP_ROUNDER;
    return to_real(exp2_of_steps(key, x - (key - STEP_ROUNDER), false));
}

ELEMENTWISE real exp10(real x) {
    Wide log2_10 = {PICK(0x1.a934fp1f, 0x1.a934f0979a371p1),
                    PICK(0x1.2f346ep-24f, 0x1.7f2495fb7fa6dp-53)};
    return to_real(exp2_of_product(log2_10, within(x, EXP2_LIMIT * 0.3f), true));
}

/* log 2 in two parts; the first is short enough that its product with an exponent is exact. */
#define LN2_HEAD PICK(0x1.62e4p-1f, 0x1.62e42fefa38p-1)
#define LN2_TAIL PICK(0x1.7f7d1cp-20f, 0x1.ef35793c7673p-45)

/* x = exponent * log 2 + rest, where |rest| <= log(2) / 2. */
typedef struct {
    real rest;
    bits exponent; /* In two's complement. */
} Octaves;

HELPER Octaves to_octaves(real x) {
    real shifted = mad(x, LOG2E, ROUNDER), n = shifted - ROUNDER;
    return (Octaves){mad(n, -LN2_TAIL, mad(n, -LN2_HEAD, x)), to_bits(shifted) - to_bits(ROUNDER)};
}

/* (e^x - 1) * 2^shift, where e^x * 2^shift is normal. */
HELPER real shifted_expm1(real x, int shift) {
    Octaves octaves = to_octaves(x);
    real scale = power_of_two(octaves.exponent + shift);
    real r = octaves.rest;
    return mad(scale, mad(r * r, POLYNOMIAL(EXPM1, r), r), scale - power_of_two(shift));
}

ELEMENTWISE real expm1(real x) {
    /* Halved, as the last octave's power of two would overflow by itself. */
    real result = 2 * shifted_expm1(at_most(at_least(x, -40), PICK(89.0f, 710.0)), -1);
    return fabs(x) < EPSILON / 2 ? x : result;
}
