/* The native_ forms, which exist only for float. Programs written for GPUs count on them being good
 * to a few ulp, so they are. On a GPU they are the hardware's own. */
#pragma once

#include "builtins/math/quick.h"
#include "builtins/math/wide.h"

#define ON_GPU_OR(name, computed) \
    (__sorrel_has_approximations() ? __sorrel_approximate_##name(x) : computed)

/* log2(x) * scale. Where x is taken apart by its bits, a division is cheaper than five more terms,
 * and the exponent stays in its field, where it counts 2^23 times. */
HELPER float scaled_log2(float x, float scale) {
    if (__sorrel_has_approximations()) return __sorrel_approximate_log2(x) * scale;
    if (__sorrel_has_scaling()) return LOG2_BY_SERIES(QUICK_LOG2, x) * scale;
    int field = exponent_field(x, M_SQRT1_2_F);
    float fraction = from_bits(to_bits(x) - field), s = (fraction - 1) / (fraction + 1);
    float result = mad(s, POLYNOMIAL(QUICK_ATANH, s * s), (float)field) * (scale * EPSILON);
    if (RARELY(!is_within(x, MIN_NORMAL, INFINITY))) result = log2(x) * scale;
    return result;
}

ELEMENTWISE float native_sin(float x) { return ON_GPU_OR(sin, quick_wave(x, false)); }
ELEMENTWISE float native_cos(float x) { return ON_GPU_OR(cos, quick_wave(x, true)); }
ELEMENTWISE float native_tan(float x) { return tan(x); }
ELEMENTWISE float native_exp(float x) { return quick_exp(x); }
ELEMENTWISE float native_exp2(float x) { return quick_exp2(x); }
ELEMENTWISE float native_exp10(float x) { return quick_exp10(x); }
ELEMENTWISE float native_log(float x) { return scaled_log2(x, LN2); }
ELEMENTWISE float native_log2(float x) { return scaled_log2(x, 1); }
ELEMENTWISE float native_log10(float x) { return scaled_log2(x, LOG10_OF_2); }
ELEMENTWISE float native_powr(float x, float y) { return quick_exp2(y * native_log2(x)); }
ELEMENTWISE float native_sqrt(float x) { return ON_GPU_OR(sqrt, sqrt(x)); }
ELEMENTWISE float native_rsqrt(float x) { return rsqrt(x); }
ELEMENTWISE float native_divide(float x, float y) { return x / y; }

/* One of Newton's steps, unless the estimate is zero or infinite. A rough estimate would need more,
 * and so gain nothing on a division. */
ELEMENTWISE float native_recip(float x) {
    if (!__sorrel_has_estimates()) return 1 / x;
    float r = PRIMITIVE(reciprocal_estimate)(x), d = fused(-x, r, 1);
    return d > -1 ? mad(r, d, r) : r;
}
