/* Logarithms. The exponent is taken out, and a polynomial serves the fraction, which is near 1. */
#pragma once

#include "builtins/math/representation.h"
#include "builtins/math/wide.h"

/* The fraction is in [3/4, 3/2). Where x has no finite logarithm, the exponent holds the result,
 * and every formula here passes it on. */
HELPER Scaled factorise(real x) {
    if (!__sorrel_has_scaling()) return split_bits(x, 0.75f);
    real fraction = PRIMITIVE(fraction)(x);
    return (Scaled){fraction, PRIMITIVE(exponent)(x) - PRIMITIVE(exponent)(fraction)};
}

/* log(1 + f) + addend - f, for f in [-1/4, 1/2). For double, a division saves a dozen terms. */
HELPER real log_tail(real f, real addend) {
    if (IS_FLOAT) return mad(f * f, POLYNOMIAL(LOG, f), addend);
    real s = f / (2 + f), square = s * s;
    return mad(s, mad(square, POLYNOMIAL(LOG, square), -f), addend);
}

ELEMENTWISE real log(real x) {
    Scaled factors = factorise(x);
    real f = factors.fraction - 1;
    return log_tail(f, mad(factors.exponent, LN2, f));
}

ELEMENTWISE real log2(real x) {
    Scaled factors = factorise(x);
    real f = factors.fraction - 1;
    return mad(log_tail(f, NOTHING), LOG2E, mad(f, LOG2E, factors.exponent));
}

ELEMENTWISE real log10(real x) {
    /* log10(2) in two positive parts, of which the first times an exponent is exact. */
    real head = PICK(0x1.344p-2f, 0x1.34413509f78p-2);
    real tail = PICK(0x1.3509f8p-18f, 0x1.fef311f12b358p-46);
    Scaled factors = factorise(x);
    real f = factors.fraction - 1, scale = M_LOG10E;
    real rest = mad(log_tail(f, NOTHING), scale, factors.exponent * tail);
    return mad(factors.exponent, head, mad(f, scale, rest));
}

/* log(1 + x) + octaves * log 2, for a finite x > -1. The fraction less 1 is found from x itself,
 * since the sum 1 + x has lost bits. */
HELPER real finite_log1p(real x, real octaves) {
    bits field = exponent_field(1 + x, 0.75f);
    real scaled_one = mad(from_bits(to_bits((real)4) - field), (real)0.25f, (real)-1);
    real f = from_bits(to_bits(x) - field) + scaled_one;
    real exponent = field_value(field) + octaves;
    return fused(exponent, LN2, f) + log_tail(f, exponent * LN2_LOW);
}

ELEMENTWISE real log1p(real x) {
    real result = x > -1 ? finite_log1p(x, NOTHING) : x == -1 ? -INFINITY : NAN;
    return x == 0 || x == INFINITY ? x : result;
}
