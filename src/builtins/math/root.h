/* Square and cube roots. */
#pragma once

#include "builtins/math/real.h"

ELEMENTWISE real sqrt(real x) { return __builtin_elementwise_sqrt(x); }

/* Given an estimate r and d = 1 - x r^2, the result is r (1 - d)^(-1/2), a series in d. At zero and
 * infinity r is exact, and d is a NaN to be dropped. */
HELPER real improve_rsqrt(real x, real r, int terms) {
    real d = fused(-x * r, r, 1);
    d = d < 1 ? d : 1;
    real series = terms == 3 ? mad(d, (real)0.3125f, (real)0.375f) : 0.375f;
    series = terms >= 2 ? mad(series, d, (real)0.5f) : 0.5f;
    return mad(r * series, d, r);
}

ELEMENTWISE real rsqrt(real x) {
    if (IS_FLOAT && __sorrel_has_approximations()) return __sorrel_approximate_rsqrt(x);
    if (__sorrel_has_estimates()) return improve_rsqrt(x, PRIMITIVE(rsqrt_estimate)(x), PICK(1, 3));
    if (!IS_FLOAT || !__sorrel_has_rough_rsqrt()) return 1 / sqrt(x);
    real result = improve_rsqrt(x, __sorrel_rough_rsqrt(x), 2);
    if (RARELY(x < MIN_NORMAL)) result = 1 / sqrt(x);
    return result;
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
