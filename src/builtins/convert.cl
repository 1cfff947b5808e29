/* The explicit conversions.
 *
 * Processors convert to floating point by rounding to nearest. The directed modes start from that
 * result, find on which side of the exact value it lies, and step to its neighbour if need be. */
#include "builtins/overloads.h"

typedef enum Rounding { TO_NEAREST, TO_ZERO, UPWARD, DOWNWARD } Rounding;

/* The first row is for the names without a suffix. */
// clang-format off
#define EACH_ROUNDING(define, usual, ...) \
    define(, usual, __VA_ARGS__) \
    define(_rte, TO_NEAREST, __VA_ARGS__) define(_rtz, TO_ZERO, __VA_ARGS__) \
    define(_rtp, UPWARD, __VA_ARGS__) define(_rtn, DOWNWARD, __VA_ARGS__)
// clang-format on

#define IS_SIGNED(type) ((type) - 1 < 0)
#define HIGHEST(type) ((type)(ULONG_MAX >> (64 - BITS(type) + IS_SIGNED(type))))
#define LOWEST(type) ((type)~HIGHEST(type))

/* To integers. */

#define DEFINE_SATURATE_INTEGER(from, to)                        \
    HELPER to saturate_##to(from x) {                            \
        if ((long)LOWEST(to) > (long)LOWEST(from))               \
            x = __builtin_elementwise_max(x, (from)LOWEST(to));  \
        if ((ulong)HIGHEST(to) < (ulong)HIGHEST(from))           \
            x = __builtin_elementwise_min(x, (from)HIGHEST(to)); \
        return x;                                                \
    }

/* Where `from` cannot hold the highest value, it rounds that up to the first that is too high. */
#define DEFINE_SATURATE_FLOAT(from, to)                            \
    HELPER to saturate_##to(from x) {                              \
        from low = LOWEST(to), high = (from)HIGHEST(to);           \
        if (IS_SIGNED(to)) x = x == x ? x : 0;                     \
        x = x > low ? x : low;                                     \
        if (sizeof(to) < sizeof(from)) return x < high ? x : high; \
        return x < high ? (to)x : HIGHEST(to);                     \
    }

#define DEFINE_WHOLE(type)                         \
    HELPER type whole(type x, Rounding rounding) { \
        return rounding == TO_NEAREST ? rint(x)    \
               : rounding == UPWARD   ? ceil(x)    \
               : rounding == DOWNWARD ? floor(x)   \
                                      : x;         \
    }
DEFINE_WHOLE(float)
DEFINE_WHOLE(double)
HELPER float whole(half x, Rounding rounding) { return whole((float)x, rounding); }

#define DEFINE_TO_INTEGER(suffix, rounding, from, to, value)                   \
    ELEMENTWISE to convert_##to##suffix(from x) { return value(x, rounding); } \
    ELEMENTWISE to convert_##to##_sat##suffix(from x) { return saturate_##to(value(x, rounding)); }
#define UNCHANGED(x, rounding) x
#define DEFINE_FROM(from, to, value) EACH_ROUNDING(DEFINE_TO_INTEGER, TO_ZERO, from, to, value)

#define DEFINE_ALL_TO_INTEGER(to)             \
    EACH_INTEGER(DEFINE_SATURATE_INTEGER, to) \
    DEFINE_SATURATE_FLOAT(float, to)          \
    DEFINE_SATURATE_FLOAT(double, to)         \
    EACH_INTEGER(DEFINE_FROM, to, UNCHANGED)  \
    EACH_FLOAT(DEFINE_FROM, to, whole)
DEFINE_ALL_TO_INTEGER(char)
DEFINE_ALL_TO_INTEGER(uchar)
DEFINE_ALL_TO_INTEGER(short)
DEFINE_ALL_TO_INTEGER(ushort)
DEFINE_ALL_TO_INTEGER(int)
DEFINE_ALL_TO_INTEGER(uint)
DEFINE_ALL_TO_INTEGER(long)
DEFINE_ALL_TO_INTEGER(ulong)

/* To floating point. */

/* `too_large` and `too_small` compare the magnitudes of `nearest` and the exact value. */
#define DEFINE_REDIRECT(type)                                                               \
    HELPER type redirect(type nearest, bool too_large, bool too_small, Rounding rounding) { \
        if (rounding == TO_NEAREST) return nearest;                                         \
        SIGNED(type) bits = AS(SIGNED(type), nearest);                                      \
        bool away_from_zero = rounding == (bits < 0 ? DOWNWARD : UPWARD);                   \
        bits += away_from_zero ? too_small : -too_large;                                    \
        return AS(type, bits);                                                              \
    }
EACH_FLOAT(DEFINE_REDIRECT)

#define DEFINE_ROUND_INTEGER(from, to)                                                     \
    HELPER to round_to_##to(from x, Rounding rounding) {                                   \
        to nearest = x, size = __builtin_elementwise_abs(nearest);                         \
        if (sizeof(from) < sizeof(to)) return nearest;                                     \
        UNSIGNED(from) exact = x < 0 ? -(UNSIGNED(from))x : x;                             \
        UNSIGNED(from) rounded = JOIN(saturate_, UNSIGNED(from))(size);                    \
        bool overflows = size >= (to)HIGHEST(UNSIGNED(from));                              \
        return redirect(nearest, overflows || rounded > exact, rounded < exact, rounding); \
    }
EACH_INTEGER(DEFINE_ROUND_INTEGER, float)
EACH_INTEGER(DEFINE_ROUND_INTEGER, double)

#define DEFINE_ROUND_FLOAT(from, to)                                                             \
    HELPER to round_to_##to(from x, Rounding rounding) {                                         \
        to nearest = x;                                                                          \
        if (sizeof(from) <= sizeof(to)) return nearest;                                          \
        from exact = __builtin_elementwise_abs(x), rounded = __builtin_elementwise_abs(nearest); \
        return redirect(nearest, rounded > exact, rounded < exact, rounding);                    \
    }
EACH_FLOAT(DEFINE_ROUND_FLOAT, float)
EACH_FLOAT(DEFINE_ROUND_FLOAT, double)
DEFINE_ROUND_FLOAT(half, half)
DEFINE_ROUND_FLOAT(float, half)

/* Few processors narrow a double to a half. Going through a float rounds twice, which is harmless
 * if the first rounding is to odd: towards zero, with the last bit set when it is inexact. */
HELPER half round_to_half(double x, Rounding rounding) {
    float truncated = round_to_float(x, TO_ZERO);
    return round_to_half(as_float(as_int(truncated) | (truncated != x)), rounding);
}

/* An integer that a float cannot hold is far beyond the range of half either way. */
#define DEFINE_ROUND_INTEGER_TO_HALF(from)                 \
    HELPER half round_to_half(from x, Rounding rounding) { \
        return round_to_half((float)x, rounding);          \
    }
EACH_INTEGER(DEFINE_ROUND_INTEGER_TO_HALF)

#define DEFINE_TO_FLOAT(suffix, rounding, from, to) \
    ELEMENTWISE to convert_##to##suffix(from x) { return round_to_##to(x, rounding); }
#define DEFINE_EACH_TO_FLOAT(from, to) EACH_ROUNDING(DEFINE_TO_FLOAT, TO_NEAREST, from, to)
EACH_SCALAR(DEFINE_EACH_TO_FLOAT, half)
EACH_SCALAR(DEFINE_EACH_TO_FLOAT, float)
EACH_SCALAR(DEFINE_EACH_TO_FLOAT, double)
