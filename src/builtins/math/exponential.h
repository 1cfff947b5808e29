/* Exponentials. The nearest power of two is taken out, and a polynomial gives the rest. */
#pragma once

#include "builtins/math/wide.h"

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

/* Whether the next function is right for a power. Without scaling, it must be a normal number. */
HELPER bool is_ordinary(Scaled power) {
    return fabs(power.exponent) < (__sorrel_has_scaling() ? EXP2_LIMIT : EXPONENT_BIAS - 2);
}

HELPER real ordinary_value(Scaled power) {
    if (__sorrel_has_scaling()) return to_real(power);
    bits field = to_bits(power.exponent + ROUNDER) << FRACTION_BITS;
    return from_bits(to_bits(power.fraction) + field);
}

/* `limit` is the value if the power is far out of range, or came from what is not finite. */
HELPER real unusual_value(Scaled power, real limit) {
    return !__sorrel_has_scaling() && fabs(power.exponent) < EXP2_LIMIT ? to_real(power) : limit;
}

/* Where scaling is one instruction, keeping x within a limit costs less than a test. */
HELPER real tamed(real x, real limit) { return __sorrel_has_scaling() ? within(x, limit) : x; }

/* The value of a power of a tamed x. */
HELPER real exponential(Scaled power, real x) {
    real result = ordinary_value(power);
    if (!__sorrel_has_scaling() && RARELY(!is_ordinary(power)))
        result = unusual_value(power, x < 0 ? 0 : x * INFINITY);
    return result;
}

/* log 2 in two parts; the first is short enough that its product with an exponent is exact. */
#define LN2_HEAD PICK(0x1.62e4p-1f, 0x1.62e42fefa38p-1)
#define LN2_TAIL PICK(0x1.7f7d1cp-20f, 0x1.ef35793c7673p-45)

/* x = count * log 2 + rest, where |rest| <= log(2) / 2. */
typedef struct {
    real rest, count;
    bits exponent; /* The count in two's complement. */
} Octaves;

HELPER Octaves to_octaves(real x) {
    real shifted = mad(x, LOG2E, ROUNDER), n = shifted - ROUNDER;
    return (Octaves){mad(n, -LN2_TAIL, mad(n, -LN2_HEAD, x)), n,
                     to_bits(shifted) - to_bits(ROUNDER)};
}

HELPER real small_expm1(real r) { return mad(r * r, POLYNOMIAL(EXPM1, r), r); }

/* Octaves need no exact product, which is dear without fma. */
HELPER Scaled scaled_exp(real x) {
    if (__sorrel_has_fma()) return exp2_of_product((Wide){LOG2E, LOG2E_LOW}, x, false);
    Octaves octaves = to_octaves(x);
    return (Scaled){1 + small_expm1(octaves.rest), octaves.count};
}

ELEMENTWISE real exp(real x) { return exponential(scaled_exp(tamed(x, EXP2_LIMIT * 0.7f)), x); }

ELEMENTWISE real exp2(real x) {
    if (IS_FLOAT && __sorrel_has_approximations()) return __sorrel_approximate_exp2(x);
    x = tamed(x, EXP2_LIMIT);
    real key = x + STEP_ROUNDER;
    return exponential(exp2_of_steps(key, x - (key - STEP_ROUNDER), false), x);
}

ELEMENTWISE real exp10(real x) {
    Wide log2_10 = {PICK(0x1.a934fp1f, 0x1.a934f0979a371p1),
                    PICK(0x1.2f346ep-24f, 0x1.7f2495fb7fa6dp-53)};
    return exponential(exp2_of_product(log2_10, tamed(x, EXP2_LIMIT * 0.3f), true), x);
}

/* (e^x - 1) * 2^shift, where e^x * 2^shift is normal. */
HELPER real shifted_expm1(real x, int shift) {
    Octaves octaves = to_octaves(x);
    real scale = power_of_two(octaves.exponent + shift);
    return mad(scale, small_expm1(octaves.rest), scale - power_of_two(shift));
}

ELEMENTWISE real expm1(real x) {
    /* Halved, as the last octave's power of two would overflow by itself. */
    real result = 2 * shifted_expm1(at_most(at_least(x, -40), PICK(89.0f, 710.0)), -1);
    return fabs(x) < EPSILON / 2 ? x : result;
}
