/* Square and cube roots. */
#pragma once

#include "builtins/math/wide.h"

ELEMENTWISE real sqrt(real x) { return __builtin_elementwise_sqrt(x); }

/* (1 - d)^(-1/2) = 1 + d P(d) */
TABLE RSQRT_SERIES[] = {1.0 / 2, 3.0 / 8, 5.0 / 16, 35.0 / 128, 63.0 / 256};

/* Given an estimate r and d = 1 - x r^2, the result is r (1 - d)^(-1/2). At zero and infinity r is
 * exact, and d is a NaN to be dropped. */
HELPER real improve_rsqrt(real x, real r, int terms) {
    real d = fused(-x * r, r, 1);
    d = d < 1 ? d : 1;
    return mad(r * polynomial(RSQRT_SERIES, terms, d), d, r);
}

ELEMENTWISE real rsqrt(real x) {
    if (IS_FLOAT && __sorrel_has_approximations()) return __sorrel_approximate_rsqrt(x);
    if (__sorrel_has_estimates()) return improve_rsqrt(x, PRIMITIVE(rsqrt_estimate)(x), PICK(1, 3));
    if (!__sorrel_has_rough_estimates()) return 1 / sqrt(x);
    real result = improve_rsqrt(x, __sorrel_rough_rsqrt(x), PICK(2, 5));
    if (RARELY(IS_FLOAT ? x < MIN_NORMAL : !is_within(x, FLT_MIN, FLT_MAX))) result = 1 / sqrt(x);
    return result;
}

/* Nearly always sqrt x, for an x far from zero and infinity. Two of Newton's steps are quicker than
 * the instruction for double. */
HELPER real moderate_sqrt(real x) {
    if (IS_FLOAT || !__sorrel_has_estimates()) return sqrt(x);
    real r = PRIMITIVE(rsqrt_estimate)(x), root = x * r, slope = r / 2;
    real d = fused(-root, slope, 0.5f);
    root = mad(root, d, root);
    return mad(fused(-root, root, x), mad(slope, d, slope), root);
}

/* With r near a^(-1/3) and d = 1 - a r^3, a^(-1/3) = r (1 - d)^(-1/3), which is a series in d. */
HELPER real improve_inverse_cbrt(real a, real r) {
    real d = mad(-a * r * r, r, (real)1);
    real series = mad(mad(d, (real)(14.0 / 81), (real)(2.0 / 9)), d, (real)(1.0 / 3));
    return mad(r * d, series, r);
}

ELEMENTWISE real cbrt(real x) {
    bool subnormal = fabs(x) < MIN_NORMAL;
    real a = fabs(x) * (subnormal ? power_of_two(SUBNORMAL_SHIFT) : 1);

    /* A number's leading bits are nearly its logarithm. The offset centres the error, of 3.5%. */
    int rest = BITS(real) - 32, leading = to_bits(a) >> rest;
    float origin = (EXPONENT_BIAS * 4.0 / 3 - 0.0662) * (1 << (FRACTION_BITS - rest));
    real r = from_bits((bits)(int)mad((float)leading, -1.0f / 3, origin) << rest);
    r = improve_inverse_cbrt(a, r);

    /* Likewise the result is a r^2 (1 - d)^(-2/3). */
    real root = a * r * r, d = fused(-root, r, 1), series = 2.0 / 3;
    if (!IS_FLOAT) series = mad(mad(d, (real)(40.0 / 81), (real)(5.0 / 9)), d, series);
    root = mad(root * series, d, root);
    root *= subnormal ? power_of_two(-SUBNORMAL_SHIFT / 3) : 1;
    return x != 0 && is_finite(x) ? copysign(root, x) : x;
}
