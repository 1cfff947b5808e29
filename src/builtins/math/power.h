/* Powers, as 2^(y log2 x) with the logarithm in two words. */
#pragma once

#include "builtins/math/exponential.h"
#include "builtins/math/wide.h"
#include "builtins/math/wide_logarithm.h"

HELPER Wide log2_for_power(real a) { return RELAXED ? (Wide){log2(a), NOTHING} : wide_log2(a); }

/* A power that is far out of range, or came from a logarithm or a y that is not finite. 0^0,
 * 1^infinity and infinity^0 give NaNs, as powr requires. */
HELPER real extreme_power(real a, real y) {
    real direction = a < 0 ? NAN : y * (a - 1);
    return direction > 0 ? INFINITY : direction < 0 ? 0 : NAN;
}

HELPER real power_from(Wide logarithm, real a, real y) {
    Scaled power = exp2_of_product(logarithm, y, true);
    real result = ordinary_value(power);
    if (RARELY(!is_ordinary(power))) result = unusual_value(power, extreme_power(a, y));
    return result;
}

/* a^(y (1 + error)), for a y that was rounded. */
HELPER real corrected_power(real a, real y, real error) {
    Wide logarithm = log2_for_power(a);
    logarithm.low = mad(logarithm.high, error, logarithm.low);
    return power_from(logarithm, a, y);
}

ELEMENTWISE real powr(real x, real y) { return power_from(log2_for_power(x), x, y); }

ELEMENTWISE real pow(real x, real y) {
    Scaled power = exp2_of_product(log2_for_power(fabs(x)), y, true);
    real result = ordinary_value(power);
    bool negative = is_negative(x), unusual = !is_ordinary(power);
    if (RARELY(negative | unusual)) {
        real other = unusual_value(power, extreme_power(fabs(x), y));
        bool integral = trunc(y) == y, even = trunc(y / 2) == y / 2;
        bool is_one = y == 0 || x == 1 || (x == -1 && fabs(y) == INFINITY);
        result = copysign(unusual ? other : result, integral && !even ? x : 1);
        result = !integral && x < 0 && x > -INFINITY ? NAN : result;
        result = is_one ? 1 : result;
    }
    /* Squares are the commonest powers, and with a constant y all else then folds away. */
    return y == 2 ? x * x : result;
}

/* Each multiplication can add an ulp of error, so this is for n below 16. */
HELPER real repeated_product(real x, uint n) {
    real product = n & 1 ? x : 1;
    UNROLLED for (uint bit = 2; bit < 16; bit *= 2) {
        x *= x;
        product = n & bit ? product * x : product;
    }
    return product;
}

HELPER real any_integer_power(real x, int n) {
    /* A float may not hold all of n. */
    real y = n, lost = (real)(n & ~0xff) - y + (n & 0xff);
    real result = IS_FLOAT ? corrected_power(fabs(x), y, lost / y) : powr(fabs(x), y);
    return n & 1 ? copysign(result, x) : result;
}

ELEMENTWISE real pown(real x, int n) {
    real product = repeated_product(x, abs(n));
    if (!RARELY((uint)n >= 16)) return product;
    bool has_inverse = (abs(n) < 16) & is_within(fabs(product), MIN_NORMAL, INFINITY);
    return RARELY(!has_inverse) ? any_integer_power(x, n) : 1 / product;
}

ELEMENTWISE real rootn(real x, int n) {
    real y = 1 / (real)n, result = corrected_power(fabs(x), y, fused(-y, n, 1));
    return n & 1 ? copysign(result, x) : n == 0 || x < 0 ? NAN : result;
}
