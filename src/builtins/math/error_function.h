/* The error function and its complement, each from one rational function for the whole range. All
 * their coefficients are positive, so nothing cancels. */
#pragma once

#include "builtins/math/exponential.h"

ELEMENTWISE real erf(real x) {
    real a = fabs(x), result = at_most(a * RATIONAL(ERF, a * a), 1);
    return copysign(a > PICK(3.875f, 5.875) ? 1 : result, x);
}

/* The power is raised into the normal range meanwhile, so that a tiny result is rounded once. */
HELPER real small_product(Scaled power, real factor) {
    if (__sorrel_has_scaling()) return to_real((Scaled){power.fraction * factor, power.exponent});
    real raised = ordinary_value((Scaled){power.fraction, power.exponent + 2 * SUBNORMAL_SHIFT});
    return raised * (factor * power_of_two(-2 * SUBNORMAL_SHIFT));
}

ELEMENTWISE real erfc(real x) {
    real a = at_most(fabs(x), PICK(10.25f, 27.5));
    Wide square = exact_product(a, a);
    square.low = mad(square.high, LOG2E_LOW / LOG2E, square.low);
    Scaled gaussian = exp2_of_product(square, -LOG2E, false);
    real result = small_product(gaussian, RATIONAL(ERFC, a));
    return x < 0 ? 2 - result : result;
}
