/* Tables of coefficients, and their polynomials. */
#pragma once

#include "builtins/math/real.h"

/* Coefficients fold into constants where they are read. */
#define TABLE static constant real
#define COUNT(table) (sizeof table / sizeof(real))
#define POLYNOMIAL(table, x) polynomial(table, COUNT(table), x)
#define RATIONAL(table, x) (POLYNOMIAL(table##_ABOVE, x) / POLYNOMIAL(table##_BELOW, x))

/* Horner's rule over every `stride`-th coefficient from `first` on. */
HELPER real horner(constant real *coefficients, int count, int first, int stride, real x) {
    int last = first + (count - 1 - first) / stride * stride;
    real sum = coefficients[last];
#pragma clang loop unroll(full)
    for (int i = last - stride; i >= 0; i -= stride) sum = mad(sum, x, coefficients[i]);
    return sum;
}

/* A long one runs as two chains, of even and odd terms: that halves the wait and gathers less
 * error. */
HELPER real polynomial(constant real *coefficients, int count, real x) {
    if (count <= 9) return horner(coefficients, count, 0, 1, x);
    return mad(horner(coefficients, count, 1, 2, x * x), x,
               horner(coefficients, count, 0, 2, x * x));
}

/* x + x^3 P(x^2) */
#define ODD_SERIES(table, x) mad((x) * (x) * (x), POLYNOMIAL(table, (x) * (x)), x)
