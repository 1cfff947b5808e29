/* The error function and its complement, each from one rational function for the whole range. All
 * their coefficients are positive, so nothing cancels. */
#pragma once

#include "builtins/math/exponential.h"
#include "builtins/math/wide.h"

ELEMENTWISE real erf(real x) {
    real a = fabs(x), result = at_most(a * RATIONAL(ERF, a * a), 1);
    return copysign(a > PICK(3.875f, 5.875) ? 1 : result, x);
}

/* The power is raised into the normal range meanwhile, so that a tiny result is rounded once. */
HELPER real times_small_power(real factor, Octaves power) {
    if (__sorrel_has_scaling()) return to_real((Scaled){factor, power.count});
    return factor * power_of_two(power.exponent + 2 * SUBNORMAL_SHIFT) *
           power_of_two(-2 * SUBNORMAL_SHIFT);
}

ELEMENTWISE real erfc(real x) {
    real a = at_most(fabs(x), PICK(10.25f, 27.5));
    Wide square = exact_product(a, a);
    Octaves gaussian = to_octaves(-square.high);
    /* e^r = (1 + tanh(r / 2)) / (1 - tanh(r / 2)), which shares the one division. */
    real r = gaussian.rest - square.low;
    real odd = POLYNOMIAL(HALF_TANH_ABOVE, r * r), even = POLYNOMIAL(HALF_TANH_BELOW, r * r);
    real above = POLYNOMIAL(ERFC_ABOVE, a) * mad(r, odd, even);
    real below = POLYNOMIAL(ERFC_BELOW, a) * mad(-r, odd, even);
    real result = times_small_power(above / below, gaussian);
    return x < 0 ? 2 - result : result;
}
