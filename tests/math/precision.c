#include "precision.h"

#include <math.h>

const Precision HALF = {"half", 2, 11, 16};
const Precision FLOAT = {"float", 4, 24, 128};
const Precision DOUBLE = {"double", 8, 53, 1024};

long double precision_load(const Precision *precision, const void *array, size_t index) {
    if (precision == &HALF) return ((const _Float16 *)array)[index];
    if (precision == &FLOAT) return ((const float *)array)[index];
    return ((const double *)array)[index];
}

void precision_store(const Precision *precision, void *array, size_t index, long double value) {
    if (precision == &HALF) ((_Float16 *)array)[index] = value;
    if (precision == &FLOAT) ((float *)array)[index] = value;
    if (precision == &DOUBLE) ((double *)array)[index] = value;
}

long double precision_round(const Precision *precision, long double value) {
    if (precision == &HALF) return (_Float16)value;
    return precision == &FLOAT ? (float)value : (double)value;
}

long double precision_ulp(const Precision *precision, long double value) {
    long double exponent = fmaxl(logbl(value), 2 - precision->max_exponent);
    return ldexpl(1, (int)fminl(exponent, precision->max_exponent - 1) + 1 - precision->digits);
}

double precision_error(const Precision *precision, long double actual, long double exact) {
    if (isnan(exact) || isnan(actual)) return isnan(exact) && isnan(actual) ? 0 : INFINITY;
    if (exact == 0 || isinf(exact))
        return actual == exact && !signbit(actual) == !signbit(exact) ? 0 : INFINITY;

    /* A result that overflows stands for any number past the largest. */
    if (isinf(actual))
        actual = copysignl(fmaxl(fabsl(exact), ldexpl(1, precision->max_exponent)), actual);
    return fabsl(actual - exact) / precision_ulp(precision, exact);
}
