/* log2 x in two words, with enough bits for any finite power of x. Where x has no finite logarithm,
 * the high word is not finite either. */
#pragma once

#include "builtins/math/logarithm.h"
#include "builtins/math/wide.h"

/* 2 atanh(s) / log 2 less its linear term. In double, this needs two words as well. */
HELPER Wide atanh_tail(real s) {
    Wide square = exact_product(s, s), cube = exact_product(square.high, s);
    real series = POLYNOMIAL(WIDE_LOG2, square.high);
    if (IS_FLOAT) return (Wide){cube.high * series, NOTHING};
    Wide cubic = {0x1.ec709dc3a03fdp-1, 0x1.d27f05548af0cp-55}; /* 2 / (3 log 2) */
    Wide factor = wide_mad(square.high, series, cubic),
         term = exact_product(cube.high, factor.high);
    real low = mad(mad(square.low, s, cube.low), factor.high, term.low);
    return (Wide){term.high, mad(cube.high, factor.low, low)};
}

/* log m = 2 atanh(s), for s = (m - 1) / (m + 1). */
HELPER Wide wide_log2_by_division(Scaled x) {
    real f = x.fraction - 1, inverse = 1 / (x.fraction + 1), s = f * inverse;
    real s_low = fused(-s, f, mad(s, (real)-2, f)) * inverse;

    real slope = 2 * LOG2E;
    Wide linear = exact_product(s, slope), head = ordered_sum(x.exponent, linear.high);
    real low = mad(s_low, mad(s * s, slope, slope), mad(s, 2 * LOG2E_LOW, linear.low));

    Wide tail = atanh_tail(s), sum = ordered_sum(head.high, tail.high);
    return (Wide){sum.high, sum.low + (head.low + low + tail.low)};
}

#if IS_FLOAT
HELPER Wide wide_log2(real x) { return wide_log2_by_division(factorise(x)); }
#else
/* log m = log(16 / k) + log(1 + r), where k / 16 is near 1 / m and short enough for r to be exact.
 */
HELPER Wide wide_log2_by_lookup(Scaled x) {
    real key = PRIMITIVE(reciprocal_estimate)(x.fraction) + ROUNDER / 16;
    real r = fused(x.fraction, key - ROUNDER / 16, -1);
    real series = mad(POLYNOMIAL(STEP_LOG2, r), r, -LOG2E / 2);
    Wide slope = wide_mad(r, series, (Wide){LOG2E, LOG2E_LOW}), term = exact_product(r, slope.high);
    Wide sum = ordered_sum(x.exponent + PRIMITIVE(lookup)(key, LOG2_STEPS), term.high);
    real low = mad(r, slope.low, term.low) + PRIMITIVE(lookup)(key, LOG2_STEPS_LOW);
    return (Wide){sum.high, sum.low + low};
}

HELPER Wide wide_log2(real x) {
    bool can_look_up = __sorrel_has_scaling() && __sorrel_has_estimates();
    return can_look_up ? wide_log2_by_lookup(factorise(x)) : wide_log2_by_division(factorise(x));
}
#endif
