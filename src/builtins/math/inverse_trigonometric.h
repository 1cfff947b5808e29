/* Inverse trigonometric functions, in radians and in half turns. */
#pragma once

#include "builtins/math/real.h"

/* An exact number of half turns plus a few radians, so that both units get exact special cases. */
typedef struct {
    real half_turns, radians;
} Angle;

HELPER real in_radians(Angle a) { return mad(a.half_turns, PI, a.radians); }
HELPER real in_half_turns(Angle a) { return mad(a.radians, INVERSE_PI, a.half_turns); }

/* The given number of half turns less the angle, if `reflected`. */
HELPER Angle reflect(Angle a, real half_turns, bool reflected) {
    return (Angle){reflected ? half_turns - a.half_turns : a.half_turns,
                   reflected ? -a.radians : a.radians};
}

/* asin |x|. Above 1/2 it is pi / 2 - 2 asin(sqrt((1 - |x|) / 2)). */
HELPER Angle arcsine(real x) {
    real a = fabs(x);
    bool steep = a > 0.5f;
    real square = steep ? mad(a, (real)-0.5f, (real)0.5f) : a * a;
    real s = steep ? -2 * sqrt(square) : a;
    return (Angle){steep ? 0.5f : 0, mad(s * square, POLYNOMIAL(ASIN, square), s)};
}

HELPER Angle arccosine(real x) {
    Angle a = arcsine(x);
    return (Angle){0.5f - copysign(a.half_turns, x), flip_sign(a.radians, ~to_bits(x))};
}

/* The angle of a finite point (x, y) in the first quadrant. It is measured from the nearest of the
 * directions (1, 0), (1, 1) and (0, 1), which takes a single division. */
HELPER Angle arctangent(real y, real x) {
    real across = y > x * (real)(M_SQRT2 + 1) ? 0.0f : 1.0f;
    real up = y > x * (real)(M_SQRT2 - 1) ? 1.0f : 0.0f;
    real t = mad(y, across, -up * x) / mad(y, up, across * x);
    return (Angle){mad(up - across, (real)0.25f, (real)0.25f), ODD_SERIES(ATAN, t)};
}

/* Where tables can be looked up, the directions are the slopes of two bits, from 1/8 to 8, and the
 * axes. That halves the polynomial. Their angles are in radians, or a product with pi would add an
 * ulp to atan's error, which PyOpenCL's tests do not allow. */
HELPER Angle slope_angle(real x) {
    real a = at_most(fabs(x), 0x1p64f);
    if (!__sorrel_has_scaling()) return arctangent(a, 1);
    bits unit = (bits)1 << (FRACTION_BITS - 1);
    real key = from_bits((to_bits(at_most(at_least(a, 3.0f / 32), 12)) + unit / 2) / unit);
    real slope = PRIMITIVE(lookup)(key, SLOPES), t = (a - slope) / mad(a, slope, (real)1);
    return (Angle){-0.0f, PRIMITIVE(lookup)(key, SLOPE_ANGLES) + ODD_SERIES(STEP_ATAN, t)};
}

/* The angle of the point (x, |y|). */
HELPER Angle polar_angle(real y, real x) {
    real across = fabs(x), up = fabs(y);
    if (RARELY(!is_within(across + up, MIN_NORMAL / EPSILON, INFINITY))) {
        bool infinite = across == INFINITY || up == INFINITY;
        real scale = infinite ? 0 : across + up < 1 ? 1 / EPSILON : 0.5f;
        across = across == INFINITY || across + up == 0 ? 1 : across * scale;
        up = up == INFINITY ? 1 : up * scale;
    }
    return reflect(arctangent(up, across), 1, is_negative(x));
}

#define DEFINE_INVERSES(suffix, in_units)                                                   \
    ELEMENTWISE real asin##suffix(real x) { return copysign(in_units(arcsine(x)), x); }     \
    ELEMENTWISE real acos##suffix(real x) { return in_units(arccosine(x)); }                \
    ELEMENTWISE real atan##suffix(real x) { return copysign(in_units(slope_angle(x)), x); } \
    ELEMENTWISE real atan2##suffix(real y, real x) {                                        \
        return copysign(in_units(polar_angle(y, x)), y);                                    \
    }
DEFINE_INVERSES(, in_radians)
DEFINE_INVERSES(pi, in_half_turns)
