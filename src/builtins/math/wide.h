/* Arithmetic that keeps what rounding would lose. */
#pragma once

#include "builtins/math/real.h"

/* The exact sum of two numbers, which carries about twice their precision. */
typedef struct {
    real high, low;
} Wide;

/* Requires |a| >= |b|, or a = 0. */
HELPER Wide ordered_sum(real a, real b) {
    real high = a + b;
    return (Wide){high, b - (high - a)};
}

/* Without hardware, this is Dekker's product of halves. Only b's halves can overflow. */
HELPER Wide exact_product(real a, real b) {
    real high = a * b;
    if (__sorrel_has_fma()) return (Wide){high, __builtin_elementwise_fma(a, b, -high)};
    bits unit = (bits)1 << (FRACTION_BITS / 2 + 1);
    real a1 = from_bits(to_bits(a) & -unit), a0 = a - a1;
    real b1 = from_bits((to_bits(b) + unit / 2) & -unit), b0 = b - b1;
    return (Wide){high, a1 * b1 - high + a0 * b1 + a1 * b0 + a0 * b0};
}

/* a * b + c with no rounding of the product: as good as fma where the terms cancel, and much
 * cheaper to imitate. */
HELPER real fused(real a, real b, real c) {
    if (__sorrel_has_fma()) return __builtin_elementwise_fma(a, b, c);
    if (IS_FLOAT) return (real)((double)a * b + c);
    Wide product = exact_product(a, b);
    return product.high + c + product.low;
}

/* a * b + c, where c is the larger term. */
HELPER Wide wide_mad(real a, real b, Wide c) {
    real high = mad(a, b, c.high);
    return (Wide){high, fused(a, b, c.high - high) + c.low};
}

/* sum + a * b, however much cancels. The sum must be a multiple of the product's last bit, which
 * makes either order exact. */
HELPER Wide plus_product(Wide sum, real a, real b) {
    Wide product = exact_product(a, b), high = ordered_sum(sum.high, product.high);
    return ordered_sum(high.high, high.low + product.low + sum.low);
}
