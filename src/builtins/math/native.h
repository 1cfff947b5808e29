/* The native_, half_ and fast_ forms, which exist only for float.
 *
 * Programs written for GPUs count on native_ forms being good to a few ulp, so those give up only
 * huge angles and large exponents. The half_ and fast_ forms, which promise 10 bits, also make do
 * with the processor's estimates. On a GPU the native_ forms are the hardware's own. */
#pragma once

#include "builtins/math/logarithm.h"
#include "builtins/math/trigonometric.h"

HELPER float quick_log2(float x) {
    Scaled factors = factorise(x);
    float f = factors.fraction - 1;
    return mad(f, POLYNOMIAL(QUICK_LOG2, f), factors.exponent);
}

HELPER float quick_wave(float x, bool is_cosine) {
    return from_halves(reduce_moderate(x, HALF_TURNS, is_cosine), x, is_cosine);
}

HELPER float quick_exp(float x) { return __sorrel_has_scaling() ? exp(x) : exp2(x * LOG2E); }

#define APPROXIMATED(name, computed) \
    (__sorrel_has_approximations() ? __sorrel_approximate_##name(x) : computed)
#define COMPUTED(name, computed) computed

#define DEFINE_QUICK_FORMS(prefix, form)                                                \
    ELEMENTWISE float prefix##sin(float x) { return form(sin, quick_wave(x, false)); }  \
    ELEMENTWISE float prefix##cos(float x) { return form(cos, quick_wave(x, true)); }   \
    ELEMENTWISE float prefix##tan(float x) { return tan(x); }                           \
    ELEMENTWISE float prefix##exp(float x) { return quick_exp(x); }                     \
    ELEMENTWISE float prefix##exp2(float x) { return exp2(x); }                         \
    ELEMENTWISE float prefix##exp10(float x) { return exp2(x * (M_LN10_F / M_LN2_F)); } \
    ELEMENTWISE float prefix##log(float x) { return form(log2, quick_log2(x)) * LN2; }  \
    ELEMENTWISE float prefix##log2(float x) { return form(log2, quick_log2(x)); }       \
    ELEMENTWISE float prefix##log10(float x) {                                          \
        return form(log2, quick_log2(x)) * (M_LN2_F / M_LN10_F);                        \
    }                                                                                   \
    ELEMENTWISE float prefix##powr(float x, float y) {                                  \
        return exp2(y * form(log2, quick_log2(x)));                                     \
    }                                                                                   \
    ELEMENTWISE float prefix##sqrt(float x) { return form(sqrt, sqrt(x)); }             \
    ELEMENTWISE float prefix##divide(float x, float y) { return x / y; }
DEFINE_QUICK_FORMS(native_, APPROXIMATED)
DEFINE_QUICK_FORMS(half_, COMPUTED)

ELEMENTWISE float native_recip(float x) { return 1 / x; }
ELEMENTWISE float native_rsqrt(float x) { return rsqrt(x); }

ELEMENTWISE float half_recip(float x) {
    return __sorrel_has_estimates() ? PRIMITIVE(reciprocal_estimate)(x) : 1 / x;
}

ELEMENTWISE float half_rsqrt(float x) {
    if (__sorrel_has_estimates()) return PRIMITIVE(rsqrt_estimate)(x);
    if (!__sorrel_has_rough_rsqrt()) return rsqrt(x);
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
