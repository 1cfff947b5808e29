/* OpenCL's floating-point types, as seen from the host's long double. */
#pragma once

#include <stddef.h>

typedef struct Precision {
    const char *name;
    size_t size;
    int digits;       /* Binary digits, with the leading one. */
    int max_exponent; /* Finite numbers are below 2^max_exponent. */
} Precision;

extern const Precision HALF, FLOAT, DOUBLE;

long double precision_load(const Precision *precision, const void *array, size_t index);
void precision_store(const Precision *precision, void *array, size_t index, long double value);
long double precision_round(const Precision *precision, long double value);

/* The distance between neighbouring numbers around `value`. */
long double precision_ulp(const Precision *precision, long double value);

/* In ulp. It is infinite unless exact zeros, infinities and NaNs are met, with their signs. */
double precision_error(const Precision *precision, long double actual, long double exact);
