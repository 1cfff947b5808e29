/* Square and cube roots. */
#pragma once

#include "builtins/math/real.h"

ELEMENTWISE real sqrt(real x) { return __builtin_elementwise_sqrt(x); }

ELEMENTWISE real rsqrt(real x) {
    if (!IS_FLOAT || !__sorrel_has_estimates()) return 1 / sqrt(x);
    real estimate = __sorrel_rsqrt_estimate(x);
    real error = fused(-x * estimate, estimate, 1);
    /* At zero and infinity the estimate is exact, and the error a NaN to be dropped. */
    return mad(estimate * 0.5f, error < 1 ? error : 1, estimate);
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
    if (!IS_FLOAT) r = improve_inverse_cbrt(a, r);

    real root = a * r * r;
    root = mad(root * (real)(2.0 / 3), fused(-root, r, 1), root);
    root *= subnormal ? power_of_two(-SUBNORMAL_SHIFT / 3) : 1;
    return x != 0 && is_finite(x) ? copysign(root, x) : x;
}
