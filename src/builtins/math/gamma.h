/* The gamma function and its logarithm. Negative arguments use the reflection formula,
 * gamma(-a) = -pi / (sin(pi a) a gamma(a)). */
#pragma once

#include "builtins/math/exponential.h"
#include "builtins/math/wide.h"
#include "builtins/math/wide_logarithm.h"

/* gamma w for w >= 1: Stirling's formula, corrected by a rational function. */
HELPER Scaled stirling(real w) {
    Wide logarithm = wide_log2(w), base = ordered_sum(-LOG2E, logarithm.high);
    if (logarithm.high > LOG2E) base = ordered_sum(logarithm.high, -LOG2E);
    base.low += logarithm.low - LOG2E_LOW;
    Scaled result = exp2_of_product(base, w - 0.5f, false);
    result.fraction *= 1.5f + RATIONAL(GAMMA, w - 1);
    return result;
}

ELEMENTWISE real tgamma(real x) {
    real a = at_most(fabs(x), PICK(45.0f, 190.0));
    bool small = a < 1;
    Scaled gamma = stirling(small ? a + 1 : a);
    real divisor = small ? a : 1;
    if (RARELY(is_negative(x))) {
        real sine = sinpi(x) * (small ? 1 : a);
        divisor = a < EPSILON ? x : sine == 0 ? NAN : sine * INVERSE_PI;
        gamma = (Scaled){1 / gamma.fraction, -floor(gamma.exponent)};
    }
    /* The factor of 4 keeps a tiny divisor from overflowing a finite result. */
    real result = to_real((Scaled){gamma.fraction / (4 * divisor), gamma.exponent + 2});
    /* Factorials are integers, and people expect the small ones to be exact. */
    return x > 0 && rint(x) == x ? rint(result) : result;
}

/* lgamma a for a >= 0, given log a. Below 8, the zeros at 1 and 2 are exact factors. */
HELPER real positive_lgamma(real a, real log_a) {
    real v = a < 1 ? a : a - 1, other = a < 1 ? a - 1 : a - 2;
    real near = mad(v * other, RATIONAL(LGAMMA, v), a < 1 ? -log_a : 0);
    real inverse = 1 / a, constant_term = 0.41893853320467274; /* (log(2 pi) - 1) / 2 */
    real series = mad(inverse, POLYNOMIAL(STIRLING, inverse * inverse), constant_term);
    return a < 8 ? near : mad(a - 0.5f, log_a - 1, series);
}

HELPER real lgamma_r_both(real x, private int *sign) {
    real a = fabs(x), log_a = log(a), result = positive_lgamma(a, log_a);
    *sign = x > 0;
    if (RARELY(x < 0)) {
        real sine = sinpi(x);
        *sign = (sine > 0) - (sine < 0);
        if (a > EPSILON) result = -log(fabs(sine) * a * INVERSE_PI) - result;
        if (*sign == 0) result = INFINITY;
    }
    return result;
}
EACH_WRITABLE_SPACE(WITH_SECOND_RESULT, lgamma_r, int)

ELEMENTWISE real lgamma(real x) {
    int sign;
    return lgamma_r_both(x, &sign);
}
