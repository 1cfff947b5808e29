/* The math, common and geometric functions of half. Most compute in float and round once more;
 * float is wide enough that this keeps exact results exact and correctly rounded ones correct. */

#include "builtins/math/round_to_odd.h"

// clang-format off
#define EACH_UNARY(define) \
    define(acos) define(acosh) define(acospi) define(asin) define(asinh) define(asinpi) \
    define(atan) define(atanh) define(atanpi) define(cbrt) define(ceil) define(cos) define(cosh) \
    define(cospi) define(degrees) define(erf) define(erfc) define(exp) define(exp10) define(exp2) \
    define(expm1) define(floor) define(lgamma) define(log) define(log10) define(log1p) \
    define(log2) define(logb) define(radians) define(rint) define(round) define(rsqrt) \
    define(sign) define(sinh) define(sin) define(sinpi) define(sqrt) define(tan) define(tanh) \
    define(tanpi) define(tgamma) define(trunc)
#define EACH_BINARY(define) \
    define(atan2) define(atan2pi) define(fdim) define(fmax) define(fmin) define(fmod) \
    define(hypot) define(max) define(maxmag) define(min) define(minmag) define(pow) define(powr) \
    define(remainder) define(step)
#define EACH_WITH_INTEGER(define) define(ldexp) define(pown) define(rootn)
#define EACH_TERNARY(define) define(clamp) define(mad) define(mix) define(smoothstep)
// clang-format on

#define UNARY(name) \
    ELEMENTWISE half name(half x) { return name((float)x); }
#define BINARY(name) \
    ELEMENTWISE half name(half x, half y) { return name((float)x, (float)y); }
#define WITH_INTEGER(name) \
    ELEMENTWISE half name(half x, int n) { return name((float)x, n); }
#define TERNARY(name) \
    ELEMENTWISE half name(half x, half y, half z) { return name((float)x, (float)y, (float)z); }
EACH_UNARY(UNARY)
EACH_BINARY(BINARY)
EACH_WITH_INTEGER(WITH_INTEGER)
EACH_TERNARY(TERNARY)

ELEMENTWISE half fabs(half x) { return __builtin_elementwise_abs(x); }
ELEMENTWISE half copysign(half x, half y) { return __builtin_elementwise_copysign(x, y); }
ELEMENTWISE int ilogb(half x) { return ilogb((float)x); }
ELEMENTWISE half nan(ushort code) { return as_half((ushort)(0x7e00 | code)); }
ELEMENTWISE half fma(half a, half b, half c) { return sum_to_odd((float)a * b, (float)c); }

/* A float's step from x shows which way x's magnitude goes. */
ELEMENTWISE half nextafter(half x, half y) {
    float next = nextafter((float)x, (float)y);
    half stepped = as_half((short)(as_short(x) + (fabs(next) > fabs((float)x) ? 1 : -1)));
    return x < y || x > y ? copysign(stepped, (half)next) : (half)next;
}

#define WITH_SECOND(space, name, type, wide, finish)    \
    ELEMENTWISE half name(half x, space type *second) { \
        wide value;                                     \
        float first = name((float)x, &value);           \
        *second = value;                                \
        return finish(first);                           \
    }
HELPER float below_one(float x) { return x > 0x1.ffcp-1f ? 0x1.ffcp-1f : x; }
EACH_WRITABLE_SPACE(WITH_SECOND, fract, half, float, below_one)
EACH_WRITABLE_SPACE(WITH_SECOND, modf, half, float, )
EACH_WRITABLE_SPACE(WITH_SECOND, sincos, half, float, )
EACH_WRITABLE_SPACE(WITH_SECOND, frexp, int, int, )
EACH_WRITABLE_SPACE(WITH_SECOND, lgamma_r, int, int, )

#define DEFINE_REMQUO(space)                                       \
    ELEMENTWISE half remquo(half x, half y, space int *quotient) { \
        int value;                                                 \
        float rest = remquo((float)x, (float)y, &value);           \
        *quotient = value;                                         \
        return rest;                                               \
    }
EACH_WRITABLE_SPACE(DEFINE_REMQUO)

#define WIDEN(n, p) convert_float##n(p)
#define DEFINE_GEOMETRIC(n)                                                                    \
    BUILTIN half dot(half##n p, half##n q) { return dot(WIDEN(n, p), WIDEN(n, q)); }           \
    BUILTIN half length(half##n p) { return length(WIDEN(n, p)); }                             \
    BUILTIN half distance(half##n p, half##n q) { return distance(WIDEN(n, p), WIDEN(n, q)); } \
    BUILTIN half##n normalize(half##n p) { return convert_half##n(normalize(WIDEN(n, p))); }
DEFINE_GEOMETRIC()
DEFINE_GEOMETRIC(2)
DEFINE_GEOMETRIC(3)
DEFINE_GEOMETRIC(4)

BUILTIN half3 cross(half3 p, half3 q) { return convert_half3(cross(WIDEN(3, p), WIDEN(3, q))); }
BUILTIN half4 cross(half4 p, half4 q) { return (half4)(cross(p.xyz, q.xyz), 0); }
