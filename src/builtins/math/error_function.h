/* The error function and its complement, each from one rational function for the whole range. All
 * their coefficients are positive, so nothing cancels. */
#pragma once

#include "builtins/math/exponential.h"

ELEMENTWISE real erf(real x) {
    real a = fabs(x), result = at_most(a * RATIONAL(ERF, a * a), 1);
    return copysign(a > PICK(3.875f, 5.875) ? 1 : result, x);
}

ELEMENTWISE real erfc(real x) {
    real a = at_most(fabs(x), PICK(10.25f, 27.5));
    Wide exponent = exact_product(-a, a);
    Octaves octaves = to_octaves(exponent.high);
    real fraction = small_exp(octaves.rest + exponent.low) * RATIONAL(ERFC, a);
    real result = to_real((Scaled){fraction, octaves.exponent});
    return x < 0 ? 2 - result : result;
}
