/* The integer functions, the extended bit operations and the integer dot products. */
#include "builtins/overloads.h"

#define DEFINE_ARITHMETIC(type)                                                              \
    ELEMENTWISE type min(type x, type y) { return __builtin_elementwise_min(x, y); }         \
    ELEMENTWISE type max(type x, type y) { return __builtin_elementwise_max(x, y); }         \
    ELEMENTWISE type clamp(type x, type low, type high) { return min(max(x, low), high); }   \
    ELEMENTWISE UNSIGNED(type) abs(type x) { return x > 0 ? x : -(UNSIGNED(type))x; }        \
    ELEMENTWISE UNSIGNED(type) abs_diff(type x, type y) {                                    \
        return (UNSIGNED(type))max(x, y) - (UNSIGNED(type))min(x, y);                        \
    }                                                                                        \
    ELEMENTWISE type add_sat(type x, type y) { return __builtin_elementwise_add_sat(x, y); } \
    ELEMENTWISE type sub_sat(type x, type y) { return __builtin_elementwise_sub_sat(x, y); } \
    ELEMENTWISE type hadd(type x, type y) { return (x & y) + ((x ^ y) >> 1); }               \
    ELEMENTWISE type rhadd(type x, type y) { return (x | y) - ((x ^ y) >> 1); }              \
    ELEMENTWISE type mad_hi(type x, type y, type z) { return (UNSIGNED(type))mul_hi(x, y) + z; }
EACH_INTEGER(DEFINE_ARITHMETIC)

/* For the types whose products fit a wider one. */
#define DEFINE_WIDENING(type, wide)                                               \
    ELEMENTWISE type mul_hi(type x, type y) { return (wide)x * y >> BITS(type); } \
    ELEMENTWISE type mad_sat(type x, type y, type z) {                            \
        return convert_##type##_sat((wide)((wide)x * y + z));                     \
    }                                                                             \
    ELEMENTWISE wide upsample(type high, UNSIGNED(type) low) {                    \
        return (UNSIGNED(wide))high << BITS(type) | low;                          \
    }
DEFINE_WIDENING(char, short)
DEFINE_WIDENING(uchar, ushort)
DEFINE_WIDENING(short, int)
DEFINE_WIDENING(ushort, uint)
DEFINE_WIDENING(int, long)
DEFINE_WIDENING(uint, ulong)

/* From products of 32-bit halves, since no vector unit has a 128-bit product. */
ELEMENTWISE ulong mul_hi(ulong x, ulong y) {
    ulong x_low = (uint)x, x_high = x >> 32, y_low = (uint)y, y_high = y >> 32;
    ulong middle = x_high * y_low + (x_low * y_low >> 32);
    return x_high * y_high + (middle >> 32) + ((x_low * y_high + (uint)middle) >> 32);
}

ELEMENTWISE long mul_hi(long x, long y) {
    return mul_hi((ulong)x, (ulong)y) - (x < 0 ? y : 0) - (y < 0 ? x : 0);
}

ELEMENTWISE ulong mad_sat(ulong x, ulong y, ulong z) {
    return mul_hi(x, y) ? ULONG_MAX : add_sat(x * y, z);
}

ELEMENTWISE long mad_sat(long x, long y, long z) {
    ulong low = (ulong)x * y + z;
    long high = mul_hi(x, y) + (z >> 63) + (low < (ulong)z);
    return high == (long)low >> 63 ? low : high < 0 ? LONG_MIN : LONG_MAX;
}

#define DEFINE_24_BIT(type)                                        \
    ELEMENTWISE type mul24(type x, type y) { return (uint)x * y; } \
    ELEMENTWISE type mad24(type x, type y, type z) { return (uint)x * y + z; }
DEFINE_24_BIT(int)
DEFINE_24_BIT(uint)

/* OpenCL C takes shift counts modulo the width, so an empty field needs a case of its own. */
#define DEFINE_BITS(type)                                                                  \
    ELEMENTWISE type clz(type x) { return __builtin_clzg((UNSIGNED(type))x, BITS(type)); } \
    ELEMENTWISE type ctz(type x) { return __builtin_ctzg((UNSIGNED(type))x, BITS(type)); } \
    ELEMENTWISE type popcount(type x) { return __builtin_elementwise_popcount(x); }        \
    ELEMENTWISE type rotate(type x, type count) {                                          \
        return __builtin_elementwise_fshl(x, x, count);                                    \
    }                                                                                      \
    ELEMENTWISE type bit_reverse(type x) { return __builtin_elementwise_bitreverse(x); }   \
    ELEMENTWISE type bitfield_insert(type base, type insert, uint offset, uint count) {    \
        type field = bitfield_extract_unsigned((type) - 1, 0, count) << offset;            \
        return (base & ~field) | ((UNSIGNED(type))insert << offset & field);               \
    }                                                                                      \
    DEFINE_EXTRACT(type, signed, SIGNED(type))                                             \
    DEFINE_EXTRACT(type, unsigned, UNSIGNED(type))
#define DEFINE_EXTRACT(type, sign, result)                                           \
    ELEMENTWISE result bitfield_extract_##sign(type base, uint offset, uint count) { \
        result at_top = (UNSIGNED(type))base << (BITS(type) - offset - count);       \
        return count ? at_top >> (BITS(type) - count) : 0;                           \
    }
EACH_INTEGER(DEFINE_BITS)

#define DEFINE_DOT(signs, result, left, right)                                                    \
    BUILTIN result dot(left a, right b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; } \
    BUILTIN result dot_acc_sat(left a, right b, result sum) { return add_sat(dot(a, b), sum); }   \
    BUILTIN result dot_4x8packed_##signs##_##result(uint a, uint b) {                             \
        return dot(AS(left, a), AS(right, b));                                                    \
    }                                                                                             \
    BUILTIN result dot_acc_sat_4x8packed_##signs##_##result(uint a, uint b, result sum) {         \
        return dot_acc_sat(AS(left, a), AS(right, b), sum);                                       \
    }
DEFINE_DOT(uu, uint, uchar4, uchar4)
DEFINE_DOT(ss, int, char4, char4)
DEFINE_DOT(us, int, uchar4, char4)
DEFINE_DOT(su, int, char4, uchar4)
