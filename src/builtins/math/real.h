/* The vocabulary of the math library. Each algorithm is written once, for the type `real`, and is
 * compiled for float and for double; PICK chooses the constants that differ.
 *
 * The code runs in SIMD lanes, so it selects rather than branches and reads no table from memory,
 * except under RARELY. Nothing is contracted: `mad` marks what may be fused and `fused` what must
 * be. */
#pragma once

#include "builtins/overloads.h"

typedef PICK(uint, ulong) bits;
typedef JOIN(real, 2) real2;
typedef JOIN(real, 3) real3;
typedef JOIN(real, 4) real4;

#define IS_FLOAT PICK(true, false)
#define FRACTION_BITS PICK(23, 52)
#define EXPONENT_BIAS PICK(127, 1023)
#define SIGN_BIT ((bits)1 << (BITS(real) - 1))
#define FRACTION_MASK (((bits)1 << FRACTION_BITS) - 1)
#define MAX_FINITE PICK(FLT_MAX, DBL_MAX)
#define MIN_NORMAL PICK(FLT_MIN, DBL_MIN)
#define EPSILON PICK(FLT_EPSILON, DBL_EPSILON)

/* A _LOW constant is what rounding took from its namesake. */
#define PI ((real)M_PI)
#define PI_LOW PICK(-0x1.777a5cp-24f, 0x1.1a62633145c07p-53)
#define INVERSE_PI ((real)M_1_PI)
#define LN2 ((real)M_LN2)
#define LN2_LOW PICK(-0x1.05c61p-29f, 0x1.abc9e3b39803fp-56)
#define LOG2E ((real)M_LOG2E)
#define LOG2E_LOW PICK(0x1.4ae0cp-26f, 0x1.777d0ffda0d24p-56)

/* Adding this rounds a small number to an integer, which then stands in the sum's low bits. */
#define ROUNDER PICK(0x1.8p23f, 0x1.8p52)

/* Multiplying by 2^SUBNORMAL_SHIFT makes any subnormal number normal. It is a multiple of 3. */
#define SUBNORMAL_SHIFT PICK(24, 54)

/* Adding -0 changes nothing, so it folds away. */
#define NOTHING PICK(-0.0f, -0.0)

/* The hint survives optimisation only on a single test, so conditions are joined by |, not ||. */
#define RARELY(condition) __builtin_expect(condition, 0)

#define PRIMITIVE(name) JOIN(__sorrel_##name##_, real)

/* Only float has looser bounds under relaxed math. */
#define RELAXED (IS_FLOAT && __sorrel_relaxed_math())

/* fraction * 2^floor(exponent). The exponent is an integer unless __sorrel_has_scaling(). */
typedef struct {
    real fraction, exponent;
} Scaled;

HELPER bits to_bits(real x) { return AS(bits, x); }
HELPER real from_bits(bits x) { return AS(real, x); }

HELPER bool is_finite(real x) { return fabs(x) < INFINITY; }
HELPER bool is_negative(real x) { return to_bits(x) & SIGN_BIT; }
HELPER real flip_sign(real x, bits where) { return from_bits(to_bits(x) ^ (where & SIGN_BIT)); }

/* One comparison for low <= x < high, given positive bounds. It is signed, as AVX2 has no other. */
HELPER bool is_within(real x, real low, real high) {
    bits shift = SIGN_BIT - to_bits(low);
    return (SIGNED(real))(to_bits(x) + shift) < (SIGNED(real))(to_bits(high) + shift);
}

/* Unlike fmin and fmax, these let a NaN in x through, and are one instruction each. */
HELPER real at_most(real x, real limit) { return x > limit ? limit : x; }
HELPER real at_least(real x, real limit) { return x < limit ? limit : x; }
HELPER real within(real x, real limit) { return at_most(at_least(x, -limit), limit); }

/* 2^n, which must be normal. */
HELPER real power_of_two(bits n) { return from_bits((n + EXPONENT_BIAS) << FRACTION_BITS); }

/* Rounds once. The fraction is near 1, and the exponent within twice the normal range. */
HELPER real to_real(Scaled x) {
    if (__sorrel_has_scaling()) return PRIMITIVE(scale)(x.fraction, x.exponent);
    /* Each of these has about half of the exponent, biased, in its low bits. */
    real rounder = ROUNDER + EXPONENT_BIAS, first = mad(x.exponent, (real)0.5f, rounder);
    real second = x.exponent - first + 2 * rounder;
    return x.fraction * from_bits(to_bits(first) << FRACTION_BITS) *
           from_bits(to_bits(second) << FRACTION_BITS);
}

/* The four overloads of `real name(real x, type *second)`, given `name_both` with a private one. */
#define WITH_SECOND_RESULT(space, name, type)           \
    ELEMENTWISE real name(real x, space type *second) { \
        type value;                                     \
        real first = name##_both(x, &value);            \
        *second = value;                                \
        return first;                                   \
    }
