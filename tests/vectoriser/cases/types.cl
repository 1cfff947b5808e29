/* Every element width, vector types, and arithmetic that has no vector instruction. */
#include "common.h"

/* Reads, divides, shifts, compares and writes in one integer type. */
#define INTEGER_OPERATIONS(type)                            \
    type a = in[X], b = in[X + 300], divisor = b / 2 | 2;   \
    type result = a / divisor ^ a % divisor ^ a >> (b & 7); \
    if (a < b) result ^= (type)((ulong)a * b);              \
    out[X] = result

//! global=203
kernel void chars(global char *out, global const char *in) { INTEGER_OPERATIONS(char); }
kernel void uchars(global uchar *out, global const uchar *in) { INTEGER_OPERATIONS(uchar); }
kernel void shorts(global short *out, global const short *in) { INTEGER_OPERATIONS(short); }
kernel void ushorts(global ushort *out, global const ushort *in) { INTEGER_OPERATIONS(ushort); }
kernel void ints(global int *out, global const int *in) { INTEGER_OPERATIONS(int); }
kernel void uints(global uint *out, global const uint *in) { INTEGER_OPERATIONS(uint); }
kernel void longs(global long *out, global const long *in) { INTEGER_OPERATIONS(long); }
kernel void ulongs(global ulong *out, global const ulong *in) { INTEGER_OPERATIONS(ulong); }

kernel void widths_mixed_under_a_mask(global uchar *out, global const uchar *in) {
    if (in[X] & 1) return;
    out[X] = in[X + 1] + 1;
    ((global short *)out)[X + 1000] = (char)in[X];
    ((global ulong *)out)[X + 1000] = (ulong)in[X] << 40;
    ((global double *)out)[X + 2000] = in[X];
}

kernel void floats_and_doubles(global double *out, global const float *reals) {
    float x = reals[X], y = fma(x, reals[X + 300], 0.1f);
    double z = x < y ? (double)x / y : floor(y) - fabs(x);
    out[X] = fmax(z, -3.0) + (float)(z * z);
}

kernel void conversions(global uint *out, global const ulong *in, global const float *reals) {
    ulong x = in[X];
    uint trace = fold(as_uint((float)x), as_uint((float)(long)x));
    trace = fold(trace, as_uint((float)(uint)x) + as_uint2((double)x).x);
    trace = fold(trace, (uint)(fabs(reals[X]) * 5e8f) + (char)reals[X]);
    out[X] = fold(trace, (ulong)(fabs(reals[X]) * 2e18) >> 24);
}

kernel void comparisons_with_nan(global uint *out, global const float *reals) {
    float x = X % 3 ? reals[X] : NAN, y = X % 5 ? reals[X + 300] : NAN;
    out[X] = (x < y) | !(x >= y) << 1 | (x != y) << 2 | (x == x) << 3;
    if (!(x > 0)) out[X + 1000] = 1;
}

kernel void bit_functions(global uint *out, global const uint *in, uint a) {
    uint x = in[X], y = in[X + 300];
    uint trace = fold(rotate(x, y), rotate(a, x) + clz(x >> (y & 31)) + popcount(y));
    out[X] = fold(trace, mul_hi(x, y) + add_sat(x, y) + sub_sat(x, a) + (x << y));
}

/* LLVM recognises these as intrinsics, some of which return two values. */
kernel void recognised_idioms(global uint *out, global const uint *in) {
    uint x = in[X], y = in[X + 300] >> (x & 31);
    uint swapped = x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
    bool overflows = (ulong)x * y > UINT_MAX, carries = x + y < x;
    out[X] = fold(fold(swapped, overflows ? 0 : x * y), carries + (x > y) - (x < y));
}

kernel void scalar_arguments(global ulong *out, char a, ushort b, long c, uchar3 d, int2 e,
                             ulong8 f) {
    out[X] = a * X + b + (c ^ d.z) % (X + 1) + e.y + f[X & 7];
}

kernel void swizzles(global uint4 *out, global const uint4 *in) {
    uint4 a = in[X], b = in[X + 1].wzyx;
    a.xz = b.hi + a.odd;
    if (a.y & 1) b.s31 = a.xx;
    out[X] = (uint4)(a.lo, b.yw) * a.wwzy + 1;
}

kernel void component_chosen_at_run_time(global uint4 *out, global const uint4 *in, int n) {
    uint4 a = in[X];
    a[a.x & 3] = a[n & 3] + a[X & 3];
    out[X] = a;
}

kernel void single_components_in_memory(global uint4 *out, global const uint4 *in) {
    out[X].y = in[X].w;
    if (in[X].x & 1) out[X + 1000].zx = in[X].xy;
}

kernel void three_components(global uint *out, global const float3 *reals) {
    float3 a = reals[X], b = reals[X + 1];
    vstore3(as_uint3(a.yzx * b.zxy - a.zxy * b.yzx), X, out);
}

kernel void pixels(global uchar4 *out, global const uchar4 *in) {
    float4 blend = convert_float4(in[X]) * 0.75f + convert_float4(in[X + 1]) * 0.25f;
    out[X] = add_sat(convert_uchar4(blend).zyxw, (uchar4)(9));
}

kernel void packed_pixels(global uchar *out, global const uchar *in) {
    uchar3 pixel = vload3(X, in);
    if (pixel.x > 60) vstore3(pixel.zyx + (uchar)1, X, out);
}

kernel void sixteen_components(global uchar *out, global const uchar *in) {
    uchar16 a = vload16(X, in + 1);
    for (int i = a.s0 & 3; i > 0; i--) a = a.sf0123456789abcde + (uchar16)(a.even, a.hi);
    vstore16(a, X, out + 3);
}

kernel void widest_vectors(global ulong16 *out, global const ulong16 *in) {
    ulong16 a = in[X];
    if (a.s7 & 1) a = a * in[0] >> a.s3;
    out[X] = a;
}

kernel void vector_conditions(global int4 *out, global const int4 *in) {
    int4 a = in[X], b = in[X + 300];
    int4 chosen = a < b ? a / 3 : b >> 2;
    if (any(a > 1 << 30)) chosen = select(chosen, ~b, a);
    out[X] = all(b != a) && a.x & 1 ? chosen : (a > 0 && b > 0);
}

kernel void reinterpretations(global uint2 *out, global const uint2 *in) {
    uchar8 bytes = as_uchar8(in[X]).s70615243;
    ulong whole = as_ulong(as_ushort4(bytes) + (ushort)X) * 3;
    out[X] = as_uint2(whole).yx + as_uint(bytes.lo);
}

kernel void vector_conversions(global double4 *out, global const int4 *in) {
    short4 narrow = convert_short4(in[X] >> 17);
    out[X] = convert_double4(narrow) * convert_double4(convert_float4(in[X]));
}

kernel void vectors_accumulate(global float *out, global const float *reals, int n) {
    float8 sum = 0;
    for (int i = 0; i < n % 7 + X % 3; i++)
        sum = sum * 0.5f + vload8(i, reals) * vload2(X, reals).y;
    vstore8(sum, X, out);
}

//! global=100 divisor=1
//! global=100 divisor=7
//! global=100 divisor=-2147483648
kernel void uniform_divisors(global uint *out, global const int *in, int divisor) {
    int x = X < 4 ? (int4)(INT_MIN, INT_MAX, -1, 0)[X] : in[X];
    uint trace = fold(fold(x / divisor, x % divisor), (uint)x / divisor + (uint)x % divisor);
    int loaded = in[500] >> 20;
    out[X] = fold(trace, (x / loaded ^ x % loaded) + ((long)x << 20) / divisor);
}

//! global=4096
kernel void long_divisions(global ulong *out, global const ulong *in) {
    ulong a = in[X] >> (X & 3) * 9, b = in[X + 4096] >> X / 64 | 1;
    if (X % 3 == 0) a = a / b * b - (X & 1);
    long c = X & 4 ? -(long)(a >> 1) : (long)a,
         d = X & 8 ? -(long)(b >> 1 | 2) : (long)(b | 2) & LONG_MAX;
    ulong results[] = {a / b, a % b, c / d, c % d, a % 1000000007, c / -7, ~0ul / b, c % 16};
    for (int i = 0; i < 8; i++) out[i * 4096 + X] = results[i];
}

//! global=67
kernel void long_long_converts(global ulong *out, global const ulong *in) {
    unsigned long long wide = ((unsigned long long)in[X] << 64 | in[X + 99]) >> 2 + 2 * X % 126;
    long long negative = -(long long)wide;
    out[3 * X] = as_uint((float)wide) | (ulong)as_uint((float)negative) << 32;
    out[3 * X + 1] = as_ulong((double)negative);
    out[3 * X + 2] =
        (long long)(float)negative % 1000003 + (unsigned long long)(double)wide % 1000003;
}
