#include "samples.h"

#include <glib.h>
#include <math.h>

#define SPECIAL_VALUES ((size_t)48)
G_STATIC_ASSERT(SPECIAL_SAMPLES == SPECIAL_VALUES * SPECIAL_VALUES);

static long double special_value(const Precision *precision, size_t index) {
    long double least = precision_ulp(precision, 0), epsilon = precision_ulp(precision, 1);
    long double largest = ldexpl(1 - epsilon / 2, precision->max_exponent);
    /* No number is closer to a multiple of pi / 2. */
    long double hardest_angle =
        precision == &DOUBLE ? 6381956970095103 * 0x1p797L : 16367173 * 0x1p72L;
    // clang-format off
    const long double magnitudes[SPECIAL_VALUES / 2] = {
        0, INFINITY, NAN, least, 2 * least, 3 * least, least / epsilon - least, least / epsilon,
        epsilon, 0.5 - epsilon / 4, 0.5, 1 - epsilon / 2, 1, 1 + epsilon, 1.5, M_PI_2l, 2, 2.5, 3,
        0.5 / epsilon + 0.5, 1 / epsilon + 1, hardest_angle, largest / 2, largest};
    // clang-format on
    return index % 2 ? -magnitudes[index / 2] : magnitudes[index / 2];
}

static Arguments special_arguments(const Precision *precision, size_t index) {
    static const int integers[] = {0,   1,    -1,   2,     -2,         3,       -3,      4,
                                   150, -150, 2000, -2001, 0x10000009, INT_MAX, INT_MIN, -7};
    size_t row = index / SPECIAL_VALUES, column = index % SPECIAL_VALUES;
    return (Arguments){special_value(precision, row), special_value(precision, column),
                       special_value(precision, (row * 5 + column * 7) % SPECIAL_VALUES),
                       integers[column % G_N_ELEMENTS(integers)]};
}

static long double uniform(GRand *random) {
    return g_rand_double_range(random, -1, 1) * (1 + 0x1p-30 * g_rand_double(random));
}

/* Of any size up to 2^exponent, from `octaves` below it. */
static long double scattered(GRand *random, int exponent, int octaves) {
    return ldexpl(uniform(random), exponent - g_rand_int_range(random, 0, octaves));
}

/* Errors peak near the zeros of functions and where their methods change, so those get a share. */
static long double random_value(GRand *random, const Precision *precision, double reach) {
    long double anywhere = reach * uniform(random), near = scattered(random, 0, precision->digits);
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        return scattered(random, precision->max_exponent,
                         2 * precision->max_exponent + precision->digits);
    case 1: return scattered(random, precision->digits, 2 * precision->digits);
    case 2: return rintl(anywhere / M_PI_2l) * M_PI_2l;
    case 3: return rintl(2 * anywhere) / 2 + near;
    case 4: return 2 * uniform(random);
    case 5: return anywhere / 8;
    default: return anywhere;
    }
}

static Arguments random_arguments(GRand *random, const Precision *precision, double reach) {
    Arguments sample;
    sample.x = precision_round(precision, random_value(random, precision, reach));
    sample.y = random_value(random, precision, reach);
    sample.z = random_value(random, precision, reach);
    sample.n = (int)scattered(random, 12, 12);
    if (g_rand_int_range(random, 0, 4) == 0) {
        /* A power near the end of the range, and a product that the addend all but cancels. */
        sample.y = precision->max_exponent * uniform(random) / log2l(fabsl(sample.x));
        sample.z = -sample.x * sample.y;
        if (fabsl(sample.y) < INT_MAX) sample.n = (int)sample.y;
    }
    return sample;
}

static long double fit(long double value, const Function *function, const Precision *precision) {
    bool allowed = !function->only_in_reach || fabsl(value) <= function->reach;
    return allowed ? precision_round(precision, value) : 1;
}

void samples_fill(Arguments *samples, size_t count, const Function *function,
                  const Precision *precision) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < count; i++) {
        Arguments raw = i < SPECIAL_SAMPLES ? special_arguments(precision, i)
                                            : random_arguments(random, precision, function->reach);
        samples[i] = (Arguments){fit(raw.x, function, precision), fit(raw.y, function, precision),
                                 fit(raw.z, function, precision), raw.n};
    }
}
