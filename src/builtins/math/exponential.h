/* Exponentials. The nearest power of two is taken out, and a polynomial gives the rest. */
#pragma once

#include "builtins/math/real.h"

/* Beyond these, 2^x and e^x are zero or infinite. */
#define EXP2_LIMIT PICK(160.0f, 1100.0)
#define EXP_LIMIT PICK(110.0f, 760.0)

/* log 2 in two parts; the first is short enough that its product with an exponent is exact. */
#define LN2_HEAD PICK(0x1.62e4p-1f, 0x1.62e42fefa38p-1)
#define LN2_TAIL PICK(0x1.7f7d1cp-20f, 0x1.ef35793c7673p-45)

/* x = exponent * log 2 + rest, where |rest| <= log(2) / 2. */
typedef struct {
    real rest, exponent;
} Octaves;

HELPER Octaves to_octaves(real x) {
    real n = nearest_integer(x, LOG2E);
    return (Octaves){mad(n, -LN2_TAIL, mad(n, -LN2_HEAD, x)), n};
}

HELPER real small_exp(real r) { return mad(mad(POLYNOMIAL(EXP, r), r, (real)1), r, (real)1); }
HELPER real small_expm1(real r) { return mad(r * r, POLYNOMIAL(EXP, r), r); }
HELPER real small_exp2(real r) { return mad(POLYNOMIAL(EXP2, r), r, (real)1); }

/* 2^(x y), where x.low is below x.high's last bit. */
HELPER Scaled exp2_of_product(Wide x, real y) {
    real n = nearest_integer(y, x.high);
    return (Scaled){small_exp2(mad(y, x.low, fused(y, x.high, -n))), n};
}

ELEMENTWISE real exp(real x) {
    Octaves octaves = to_octaves(within(x, EXP_LIMIT));
    return to_real((Scaled){small_exp(octaves.rest), octaves.exponent});
}

ELEMENTWISE real exp2(real x) {
    x = within(x, EXP2_LIMIT);
    real n = nearest_integer(x, 1);
    return to_real((Scaled){small_exp2(x - n), n});
}

ELEMENTWISE real exp10(real x) {
    Wide log2_10 = {PICK(0x1.a934fp1f, 0x1.a934f0979a371p1),
                    PICK(0x1.2f346ep-24f, 0x1.7f2495fb7fa6dp-53)};
    return to_real(exp2_of_product(log2_10, within(x, EXP2_LIMIT * 0.3f)));
}

/* (e^x - 1) * 2^shift, where e^x * 2^shift is normal. */
HELPER real shifted_expm1(real x, int shift) {
    Octaves octaves = to_octaves(x);
    real scale = power_of_two(to_integer(octaves.exponent) + shift);
    return mad(scale, small_expm1(octaves.rest), scale - power_of_two(shift));
}

ELEMENTWISE real expm1(real x) {
    /* Halved, as the last octave's power of two would overflow by itself. */
    real result = 2 * shifted_expm1(at_most(at_least(x, -40), PICK(89.0f, 710.0)), -1);
    return fabs(x) < EPSILON / 2 ? x : result;
}
