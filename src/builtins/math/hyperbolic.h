/* Hyperbolic functions and their inverses. */
#pragma once

#include "builtins/math/exponential.h"
#include "builtins/math/logarithm.h"

/* Just past where sinh and cosh overflow. They are halved on the way, as e^x would do so sooner. */
#define HYPERBOLIC_LIMIT PICK(89.5f, 710.6)

/* The addition formula for |x| = n log 2 + r, in which nothing cancels. */
ELEMENTWISE real sinh(real x) {
    Octaves octaves = to_octaves(at_most(fabs(x), HYPERBOLIC_LIMIT));
    real r = octaves.rest, sinh_r = ODD_SERIES(SINH, r);
    real cosh_r_less_1 = r * r * POLYNOMIAL(COSH, r * r);

    real rising = power_of_two(octaves.exponent - 2);
    real falling = power_of_two(-min(octaves.exponent, (bits)64) - 2);
    real sine = rising - falling, cosine = rising + falling;
    real result = 2 * (sine + mad(cosine, sinh_r, sine * cosh_r_less_1));
    return copysign(octaves.exponent == 0 ? sinh_r : result, x);
}

ELEMENTWISE real cosh(real x) {
    Scaled whole = scaled_exp(at_most(fabs(x), HYPERBOLIC_LIMIT));
    real rising = to_real((Scaled){whole.fraction, whole.exponent - 1});
    return rising + 0.25f / rising;
}

ELEMENTWISE real tanh(real x) {
    real t = shifted_expm1(2 * at_most(fabs(x), 20), 0);
    return copysign(t / (t + 2), x);
}

/* log(1 + t), given a t that is right unless a is huge; there both inverses are log 2a. */
HELPER real inverse_hyperbolic(real a, real t) {
    bool huge = a > 1 / EPSILON;
    real result = finite_log1p(huge ? a : t, huge ? 1.0f : 0.0f);
    return a < INFINITY ? result : a;
}

ELEMENTWISE real asinh(real x) {
    real a = fabs(x), t = mad(a, a / (1 + sqrt(mad(a, a, (real)1))), a);
    return copysign(inverse_hyperbolic(a, t), x);
}

ELEMENTWISE real acosh(real x) {
    real above = x - 1, t = above + sqrt(mad(above, above, 2 * above));
    return x < 1 ? NAN : inverse_hyperbolic(x, t);
}

ELEMENTWISE real atanh(real x) {
    real a = fabs(x), result = 0.5f * finite_log1p(2 * a / (1 - a), NOTHING);
    return copysign(a < 1 ? result : a == 1 ? INFINITY : NAN, x);
}
