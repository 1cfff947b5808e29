/* References come from the C library's long double functions, which have 11 bits to spare. Those
 * that C lacks follow the specification's definitions and edge cases. */
#include "functions.h"

#include <limits.h>
#include <math.h>

/* The references' own rounding adds a little to half an ulp. */
#define ROUNDED 0.501
#define FLOAT_ONLY 0

static long double sin_pi(long double x) {
    long double turn = remainderl(x, 2);
    if (turn == rintl(turn)) return copysignl(0, x);
    return sinl(M_PIl * (fabsl(turn) > 0.5 ? copysignl(1, turn) - turn : turn));
}

static long double cos_pi(long double x) { return sinl(M_PIl * (0.5 - fabsl(remainderl(x, 2)))); }

static long double power_of_positive(long double x, long double y) {
    return isnan(y * logl(x)) ? NAN : powl(fabsl(x), y);
}

static long double nth_root(long double x, int n) {
    if (n == 0 || (x < 0 && n % 2 == 0)) return NAN;
    return copysignl(powl(fabsl(x), 1.0L / n), n % 2 ? x : 1);
}

static long double next_after(const Precision *precision, long double x, long double y) {
    if (x == y || isunordered(x, y)) return x == y ? y : NAN;
    if (isinf(x)) x = copysignl(ldexpl(1, precision->max_exponent), x);
    long double step = copysignl(precision_ulp(precision, nextafterl(x, y)), y - x);
    return precision_round(precision, x + step == 0 ? copysignl(0, x) : x + step);
}

static long double fraction(const Precision *precision, long double x) {
    if (x == 0 || !isfinite(x)) return isinf(x) ? copysignl(0, x) : x;
    return fminl(x - floorl(x), next_after(precision, 1, 0));
}

static int binary_exponent(long double x) {
    int exponent = 0;
    if (isfinite(x)) frexpl(x, &exponent);
    return exponent;
}

static int low_quotient(long double x, long double y) {
    long double rest = fmodl(fabsl(x), 128 * fabsl(y));
    if (isnan(rest) || isinf(y)) return 0;
    int quotient = (int)rintl((rest - remainderl(rest, y)) / fabsl(y)) % 128;
    return !signbit(x) == !signbit(y) ? quotient : -quotient;
}

static int gamma_sign(long double x) {
    if (x > 0 || x == floorl(x) || isnan(x)) return x > 0;
    return fmodl(floorl(x), 2) == 0 ? 1 : -1;
}

static long double by_magnitude(long double x, long double y, int sign) {
    long double lead = sign * (fabsl(x) - fabsl(y));
    return lead > 0 ? x : lead < 0 ? y : sign * fmaxl(sign * x, sign * y);
}

static long double norm(long double x, long double y, long double z) {
    return sqrtl(x * x + y * y + z * z);
}

static long double infinite_part(long double x) { return isinf(x) ? copysignl(1, x) : 0 * x; }

static long double unit_x(long double x, long double y, long double z) {
    if (isinf(x) || isinf(y) || isinf(z))
        return unit_x(infinite_part(x), infinite_part(y), infinite_part(z));
    return norm(x, y, z) == 0 ? x : x / norm(x, y, z);
}

/* Half's bound is the specification's; the other holds for float and double alike. */
// clang-format off
#define EACH_FUNCTION(F) \
    F(acos(x), acosl(x), 4, 2, 1) \
    F(acosh(x), acoshl(x), 4, 2, 4) \
    F(acospi(x), acosl(x) / M_PIl, 5, 2, 1) \
    F(asin(x), asinl(x), 4, 2, 1) \
    F(asinh(x), asinhl(x), 4, 2, 2) \
    F(asinpi(x), asinl(x) / M_PIl, 5, 2, 1) \
    F(atan(x), atanl(x), 5, 2, 3) \
    F(atan2(x, y), atan2l(x, y), 6, 2, 3) \
    F(atan2pi(x, y), atan2l(x, y) / M_PIl, 6, 2, 3) \
    F(atanh(x), atanhl(x), 5, 2, 1) \
    F(atanpi(x), atanl(x) / M_PIl, 5, 2, 3) \
    F(cbrt(x), cbrtl(x), 2, 2, 8) \
    F(ceil(x), ceill(x), ROUNDED, ROUNDED, 4) \
    F(copysign(x, y), copysignl(x, y), ROUNDED, ROUNDED, 4) \
    F(cos(x), cosl(x), 4, 2, 2e5) \
    F(cosh(x), coshl(x), 4, 2, 712) \
    F(cospi(x), cos_pi(x), 4, 2, 4) \
    F(erf(x), erfl(x), 16, 4, 6) \
    F(erfc(x), erfcl(x), 16, 4, 28) \
    F(exp(x), expl(x), 3, 2, 750) \
    F(exp10(x), exp10l(x), 3, 2, 330) \
    F(exp2(x), exp2l(x), 3, 2, 1080) \
    F(expm1(x), expm1l(x), 3, 2, 712) \
    F(fabs(x), fabsl(x), ROUNDED, ROUNDED, 4) \
    F(fdim(x, y), fdiml(x, y), ROUNDED, ROUNDED, 4) \
    F(floor(x), floorl(x), ROUNDED, ROUNDED, 4) \
    F(fma(x, y, z), fmal(x, y, z), ROUNDED, ROUNDED, 4) \
    F(fmax(x, y), fmaxl(x, y), ROUNDED, ROUNDED, 4, .either_zero = true) \
    F(fmin(x, y), fminl(x, y), ROUNDED, ROUNDED, 4, .either_zero = true) \
    F(fmod(x, y), fmodl(x, y), ROUNDED, ROUNDED, 100) \
    F(fract(x, &t), fraction(precision, x), ROUNDED, ROUNDED, 4) \
    F((fract(x, &t), t), floorl(x), ROUNDED, ROUNDED, 4) \
    F(frexp(x, &i), ldexpl(x, -binary_exponent(x)), ROUNDED, ROUNDED, 4) \
    F((frexp(x, &i), i), binary_exponent(x), ROUNDED, ROUNDED, 4) \
    F(hypot(x, y), hypotl(x, y), 4, 2, 4) \
    F(ilogb(x), isnan(x) ? INT_MAX : x == 0 ? INT_MIN : ilogbl(x), ROUNDED, ROUNDED, 4) \
    F(ldexp(x, n), ldexpl(x, n), ROUNDED, ROUNDED, 4) \
    F(lgamma(fabs(x)), lgammal(fabsl(x)), 16, 2, 20) \
    F((lgamma_r(x, &i), i), gamma_sign(x), ROUNDED, ROUNDED, 20) \
    F(log(x), logl(x), 3, 2, 4) \
    F(log10(x), log10l(x), 3, 2, 4) \
    F(log1p(x), log1pl(x), 2, 2, 2) \
    F(log2(x), log2l(x), 3, 2, 4) \
    F(logb(x), logbl(x), ROUNDED, ROUNDED, 4) \
    F(maxmag(x, y), by_magnitude(x, y, 1), ROUNDED, ROUNDED, 4, .either_zero = true) \
    F(minmag(x, y), by_magnitude(x, y, -1), ROUNDED, ROUNDED, 4, .either_zero = true) \
    F(modf(x, &t), modfl(x, &z), ROUNDED, ROUNDED, 4) \
    F((modf(x, &t), t), truncl(x), ROUNDED, ROUNDED, 4) \
    F(nextafter(x, y), next_after(precision, x, y), ROUNDED, ROUNDED, 4) \
    F(pow(x, y), powl(x, y), 16, 4, 30) \
    F(pown(x, n), powl(x, n), 16, 4, 2) \
    F(pown(x, n % 17), powl(x, n % 17), 16, 4, 2) \
    F(powr(x, y), power_of_positive(x, y), 16, 4, 30) \
    F(remainder(x, y), remainderl(x, y), ROUNDED, ROUNDED, 100) \
    F(remquo(x, y, &i), remainderl(x, y), ROUNDED, ROUNDED, 100) \
    F((remquo(x, y, &i), i), low_quotient(x, y), ROUNDED, ROUNDED, 100) \
    F(rint(x), rintl(x), ROUNDED, ROUNDED, 4) \
    F(rootn(x, n), nth_root(x, n), 16, 4, 100) \
    F(round(x), roundl(x), ROUNDED, ROUNDED, 4) \
    F(rsqrt(x), 1 / sqrtl(x), 2, 1, 4) \
    F(sin(x), sinl(x), 4, 2, 2e5) \
    F(sincos(x, &t), sinl(x), 4, 2, 2e5) \
    F((sincos(x, &t), t), cosl(x), 4, 2, 2e5) \
    F(sinh(x), sinhl(x), 4, 2, 712) \
    F(sinpi(x), sin_pi(x), 4, 2, 4) \
    F(fabs(sinpi(x)) > 1 || fabs(cospi(x)) > 1, 0, ROUNDED, ROUNDED, 4) \
    F(sqrt(x), sqrtl(x), ROUNDED, ROUNDED, 4) \
    F(tan(x), tanl(x), 5, 2, 2e5) \
    F(tanh(x), tanhl(x), 5, 2, 20) \
    F(tanpi(x), sin_pi(x) / cos_pi(x), 6, 2, 4) \
    F(tgamma(x), tgammal(x), 16, 4, 190) \
    F(trunc(x), truncl(x), ROUNDED, ROUNDED, 4) \
    F(clamp(x, fmin(y, z), fmax(y, z)), fminl(fmaxl(x, fminl(y, z)), fmaxl(y, z)), \
      ROUNDED, ROUNDED, 4, .either_zero = true) \
    F(degrees(x), x * (180 / M_PIl), 2, 2, 4) \
    F(radians(x), x * (M_PIl / 180), 2, 2, 400) \
    F(max(x, y), x < y ? y : x, ROUNDED, ROUNDED, 4, .only_in_reach = true) \
    F(min(x, y), y < x ? y : x, ROUNDED, ROUNDED, 4, .only_in_reach = true) \
    F(sign(x), isnan(x) ? 0 : copysignl(x != 0, x), ROUNDED, ROUNDED, 4) \
    F(step(x, y), y < x ? 0 : 1, ROUNDED, ROUNDED, 4) \
    F(length((T3)(x, y, z)), norm(x, y, z), 4.25, 1.75, 4) \
    F(distance((T2)(x, y), (T2)(z, 0)), norm(x - z, y, 0), 6.5, 4, 4) \
    F(normalize((T3)(x, y, z)).x, unit_x(x, y, z), 5, 4, 4) \
    F(half_cos(x), cosl(x), 8192, FLOAT_ONLY, 65536, .only_in_reach = true) \
    F(half_sin(x), sinl(x), 8192, FLOAT_ONLY, 65536, .only_in_reach = true) \
    F(half_tan(x), tanl(x), 8192, FLOAT_ONLY, 65536) \
    F(half_divide(x, y), x / y, 8192, FLOAT_ONLY, 4) \
    F(half_exp(x), expl(x), 8192, FLOAT_ONLY, 100, .may_flush = true) \
    F(half_exp10(x), exp10l(x), 8192, FLOAT_ONLY, 50, .may_flush = true) \
    F(half_exp2(x), exp2l(x), 8192, FLOAT_ONLY, 150, .may_flush = true) \
    F(half_log(x), logl(x), 8192, FLOAT_ONLY, 4) \
    F(half_log10(x), log10l(x), 8192, FLOAT_ONLY, 4) \
    F(half_log2(x), log2l(x), 8192, FLOAT_ONLY, 4) \
    F(half_powr(x, y), power_of_positive(x, y), 8192, FLOAT_ONLY, 30, .may_flush = true) \
    F(half_recip(x), 1 / x, 8192, FLOAT_ONLY, 4, .may_flush = true) \
    F(half_rsqrt(x), 1 / sqrtl(x), 8192, FLOAT_ONLY, 4) \
    F(half_sqrt(x), sqrtl(x), 8192, FLOAT_ONLY, 4) \
    F(native_exp(x), expl(x), 8, FLOAT_ONLY, 4, .only_in_reach = true) \
    F(native_exp2(x), exp2l(x), 3, FLOAT_ONLY, 150, .may_flush = true) \
    F(native_log(x), logl(x), 8, FLOAT_ONLY, 4) \
    F(native_log2(x), log2l(x), 8, FLOAT_ONLY, 4) \
    F(native_log10(x), log10l(x), 8, FLOAT_ONLY, 4) \
    F(native_recip(x), 1 / x, 1, FLOAT_ONLY, 4) \
    F(native_rsqrt(x), 1 / sqrtl(x), 2, FLOAT_ONLY, 4) \
    F(fabs(native_cos(x)) > 1, 0, ROUNDED, FLOAT_ONLY, 1e9) \
    F(native_sin(x), sinl(x), 4, FLOAT_ONLY, 0x1p17, .only_in_reach = true)
// clang-format on

#define ROW(expression, reference, ...) {#expression, __VA_ARGS__},
const Function FUNCTIONS[] = {EACH_FUNCTION(ROW)};
const size_t FUNCTION_COUNT = sizeof FUNCTIONS / sizeof *FUNCTIONS;

#define CASE(expression, reference, ...) \
    case __COUNTER__: return reference;

long double function_reference(const Function *function, const Precision *precision,
                               Arguments arguments) {
    long double x = arguments.x, y = arguments.y, z = arguments.z;
    int n = arguments.n;
    // NOLINTNEXTLINE(bugprone-branch-clone): some functions share a reference.
    switch (function - FUNCTIONS) { EACH_FUNCTION(CASE) }
    return NAN;
}
