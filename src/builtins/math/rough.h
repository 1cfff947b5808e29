/* The half_ and fast_ forms, which exist only for float. They promise 10 bits and may take
 * subnormal numbers for zeros, so they make do with short polynomials and the processor's
 * estimates. */
#pragma once

#include "builtins/math/quick.h"

ELEMENTWISE float half_sin(float x) { return quick_wave(x, false); }
ELEMENTWISE float half_cos(float x) { return quick_wave(x, true); }
ELEMENTWISE float half_tan(float x) { return tan(x); }
ELEMENTWISE float half_exp(float x) { return quick_exp(x); }
ELEMENTWISE float half_exp2(float x) { return quick_exp2(x); }
ELEMENTWISE float half_exp10(float x) { return quick_exp10(x); }
ELEMENTWISE float half_log(float x) { return half_log2(x) * LN2; }
ELEMENTWISE float half_log2(float x) { return LOG2_BY_SERIES(ROUGH_LOG2, x); }
ELEMENTWISE float half_log10(float x) { return half_log2(x) * LOG10_OF_2; }
ELEMENTWISE float half_sqrt(float x) { return sqrt(x); }
ELEMENTWISE float half_divide(float x, float y) { return x / y; }

/* The power magnifies the logarithm's error. */
ELEMENTWISE float half_powr(float x, float y) {
    return quick_exp2(y * LOG2_BY_SERIES(QUICK_LOG2, x));
}

ELEMENTWISE float half_recip(float x) {
    if (__sorrel_has_estimates()) return PRIMITIVE(reciprocal_estimate)(x);
    return __sorrel_has_rough_estimates() ? __sorrel_rough_reciprocal(x) : 1 / x;
}

ELEMENTWISE float half_rsqrt(float x) {
    if (__sorrel_has_estimates()) return PRIMITIVE(rsqrt_estimate)(x);
    if (!__sorrel_has_rough_estimates()) return rsqrt(x);
    float result = __sorrel_rough_rsqrt(x);
    if (RARELY(x < MIN_NORMAL)) result = 1 / sqrt(x);
    return result;
}

#define DEFINE_FAST_FORMS(vector)                                                  \
    BUILTIN float fast_length(vector p) { return half_sqrt(dot(p, p)); }           \
    BUILTIN float fast_distance(vector p, vector q) { return fast_length(p - q); } \
    BUILTIN vector fast_normalize(vector p) {                                      \
        float sum = dot(p, p);                                                     \
        return p * (sum == 0 ? 1 : half_rsqrt(sum));                               \
    }
DEFINE_FAST_FORMS(float)
DEFINE_FAST_FORMS(float2)
DEFINE_FAST_FORMS(float3)
DEFINE_FAST_FORMS(float4)
