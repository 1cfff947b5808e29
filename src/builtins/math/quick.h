/* What the native_ and half_ forms share. These give up huge angles, and accuracy at large
 * exponents. */
#pragma once

#include "builtins/math/logarithm.h"
#include "builtins/math/trigonometric.h"

HELPER float quick_wave(float x, bool is_cosine) {
    return from_halves(reduce_moderate(x, HALF_TURNS, is_cosine), x, is_cosine);
}

/* Where scaling takes several instructions, giving zero for a subnormal result saves a branch. */
HELPER float quick_exp2(float x) {
    if (__sorrel_has_scaling() || __sorrel_has_approximations() || !__sorrel_has_rounding())
        return exp2(x);
    x = at_most(at_least(x, -EXPONENT_BIAS), EXPONENT_BIAS + 1);
    float octaves = floor(x), rest = x - octaves;
    float power = from_bits(to_bits(octaves + (ROUNDER + EXPONENT_BIAS)) << FRACTION_BITS);
    return mad(POLYNOMIAL(QUICK_EXP2, rest), rest, 1.0f) * power;
}

HELPER float quick_exp(float x) { return __sorrel_has_scaling() ? exp(x) : quick_exp2(x * LOG2E); }
HELPER float quick_exp10(float x) { return quick_exp2(x * (M_LN10_F / M_LN2_F)); }

#define LOG10_OF_2 (M_LN2_F / M_LN10_F)
#define LOG2_BY_SERIES(table, x) log2_by_series(table, COUNT(table), x)

HELPER float log2_by_series(constant float *coefficients, int count, float x) {
    Scaled factors = factorise(x);
    float f = factors.fraction - 1;
    return mad(f, polynomial(coefficients, count, f), factors.exponent);
}
