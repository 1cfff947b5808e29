/* Addresses that are consecutive, nearly so, or only look so. */
#include "common.h"

//! global=300
kernel void small_strides(global uint *out, global const uint *in) {
    out[2 * X] = in[3 * X] + in[3 * X + 2];
    out[1000 + 3 * X + 1] = in[4 * X + 1] - in[2 * X];
    if (in[X] & 1) out[3000 + 4 * X + 3] = in[8 * X] ^ in[17 * X];
}

kernel void strided_bytes_and_longs(global uchar *out, global const uchar *in) {
    out[3 * X] = in[2 * X] + in[5 * X + 1];
    ((global ulong *)out)[1000 + 2 * X] = ((global const ulong *)in)[3 * X];
}

kernel void interleaved_updates(global uint *out, global const uint *in) {
    out[2 * X] += in[X];
    out[2 * X + 1] ^= out[2 * X];
    if (in[X] & 1) out[2 * X] = out[2 * X + 1] + 1;
}

kernel void reversed(global uint *out, global const uint *in, int n) {
    if (X < n) out[n - 1 - X] = in[1000 - 2 * X] + in[~X + 300];
}

kernel void exclusive_or(global uint *out, global const uint *in, int n) {
    out[X ^ 5] = fold(in[X ^ 1] + in[X ^ 16], in[X ^ n] - in[(X + 3) ^ 64]);
}

kernel void bitwise(global uint *out, global const uint *in) {
    out[X] =
        fold(in[X | 1] + in[X & ~3] + in[X << 1 | 1], in[X & 31] + in[(X + 5) & 63] + in[X >> 1]);
}

kernel void quotients_and_remainders(global uint *out, global const uint *in, int n) {
    int width = n / 7;
    uint trace = fold(in[X % 7] + in[X / 7], in[(X + 250) % n] + in[(X - 100) % 64 + 64]);
    out[X % width * 20 + X / width] = fold(trace, in[X / width * 100 + X % width]);
}

kernel void clamped(global uint *out, global const uint *in, int n) {
    out[X] = fold(in[max(X - 3, 0)] + in[min(X + 9, n)], in[clamp(X - 20, 0, 100)]);
}

kernel void mirrored(global uint *out, global const uint *in) {
    int index = X - 21;
    out[X] = in[index < 0 ? -index : index >= 200 ? 398 - index : index];
}

kernel void products_of_the_id(global uint *out, global const uint *in) {
    out[X] = in[X * X % WORDS] + in[X * (X & 1)] + in[mad24(X, 3, X)] + in[X - X / 2 * 2];
}

/* The two ends of a pack are as far apart as in a consecutive run; the middle is shuffled. */
kernel void consecutive_at_the_ends(global uint *out, global const uint *in) {
    int index = (X & 3) == 1 ? X + 1 : (X & 3) == 2 ? X - 1 : X;
    out[index] = in[index] + X;
}

kernel void indices_from_memory(global uint *out, global const uint *in) {
    out[X * 100 + in[X] % 100] = in[in[X] >> 16] + ((global const uchar *)in)[in[X] >> 14];
}

kernel void all_store_the_same(global uint *out, global const uint *in) {
    out[0] = in[3];
    out[1 + X / 10] = X / 10;
    if (in[X] % 50 == 0) out[100] = 1;
}

kernel void pointer_arithmetic(global uint *out, global const uint *in) {
    global const uint *place = (global const uint *)((ulong)in + 8 * X);
    global const uint *end = in + 2 * X + (X & 3);
    out[X] = *place + (end - place) + (end > place + 1);
}

kernel void wraps_at_8_bits(global uint *out, global const uint *in, int n) {
    uchar up = X + 250, down = n - X;
    char with_sign = X + 120;
    out[X] = fold(fold(in[up], in[down]), in[with_sign + 128] + in[(uchar)(3 * X)]);
}

kernel void wraps_at_16_bits(global uint *out, global const uint *in) {
    ushort index = X + 65500;
    short with_sign = X + 32700;
    out[index] = fold(in[index], (in + 32768)[with_sign]);
}

kernel void wraps_with_a_negative_stride(global uint *out, global const uint *in, uint n) {
    short negated = -X;
    out[X] = in[(negated + n - X) % WORDS];
}

kernel void wraps_in_a_loop(global uint *out, global const uint *in) {
    uint trace = 0;
    for (uchar index = X, turn = 0; turn < 9; turn++, index += 37) trace = fold(trace, in[index]);
    out[X] = trace;
}

/* The first lanes of a pack have wrapped round to 2^32 and are off. */
kernel void wraps_in_lanes_that_are_off(global uint *out, global const uint *in, uint n) {
    uint index = X - 7u;
    if (index < n) out[index] = in[index];
}

kernel void overflows_in_lanes_that_are_off(global uint *out, global const uint *in) {
    if (X < 5) out[X] = in[(long)(INT_MAX - 4 + X) - (INT_MAX - 4)];
    if (X >= 5) out[X] = in[(long)(X - 5 + INT_MIN) - INT_MIN];
}

kernel void wraps_before_widening(global long *out, uint n) {
    uint index = X - n / 2;
    out[X] = (ulong)index + (long)(int)(index + 0x80000000u) * 3 + (index < 5);
}

kernel void wraps_at_32_bits(global uchar *out, global const uchar *huge, uint n) {
    uint index = X - n / 2;
    out[X] = huge[index] ^ (huge + 0x80000000)[(int)(index + 0x80000000u)];
}

kernel void gathers_beyond_2_gib(global uint *out, global const uint *in, global const uint *huge) {
    uint near = in[X] & 1023;
    out[X] = huge[in[X] & 1024 ? near : 0x3fffffff - near] + huge[0x20000000 + near];
}

//! global=100 stride=0
//! global=100 stride=1
//! global=100 stride=-3
kernel void stride_argument(global uint *out, global const uint *in, int stride) {
    out[X] = in[500 + X * stride];
    if (stride) out[1000 + X * stride] = X;
}

//! global=37x11
//! global=4x30 local=4x6
kernel void transposed(global uint *out, global const uint *in) {
    out[X * HEIGHT + Y] =
        in[Y * WIDTH + X] + in[X * HEIGHT + Y] * 3 + in[X + Y] * 5 + in[Y - X + 50];
}

kernel void clamped_window(global uint *out, global const uchar *in) {
    uint trace = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -2; dx <= 2; dx++)
            trace =
                fold(trace, in[clamp(Y + dy, 0, HEIGHT - 1) * WIDTH + clamp(X + dx, 0, WIDTH - 1)]);
    out[ID] = trace;
}

kernel void torus(global uint *out, global const uint *in) {
    int left = (X + WIDTH - 1) % WIDTH, below = Y == HEIGHT - 1 ? 0 : Y + 1;
    out[ID] = in[Y * WIDTH + left] - in[below * WIDTH + X] + in[(uchar)(Y * 60) + X];
}

//! global=300
//! global=256 local=16
kernel void bits_of_shifted_ids(global uint *out, global const uint *in, int n) {
    out[X] = fold(fold(in[(X >> 3) & 14], in[((X + 24) >> 2) ^ 5]),
                  in[500 + (((X - 64) >> 3) | 1) + ((n * 64 + X) >> 4 & 3)]);
}

kernel void runs_of_odd_length(global uint *out, global const uint *in) {
    global const uchar *bytes = (global const uchar *)in;
    uint trace = 0;
    int start = in[X] % 997;
#pragma unroll
    for (int i = 0; i < 9; i++) trace = fold(trace, in[start + i]);
    out[X] = fold(trace, bytes[start] + 3 * bytes[start + 1] + 7 * bytes[start + 2]);
}

constant ushort primes[11] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31};

//! global=203
//! global=512
//! global=40x8
kernel void small_tables(global uint *out, global const uint *in, global const float *reals) {
    global const uchar *bytes = (global const uchar *)in + 1;
    global const ushort *halves = (global const ushort *)in + Y;
    uint key = in[ID], trace = fold(bytes[key >> 24], primes[key % 11]);
    trace = fold(trace, fold(in[key & 127], halves[key >> 9 & 95]));
    if (key & 1) trace = fold(trace, as_uint(reals[2 * (key >> 29)]));
    out[ID] = trace;
}

/* The indices could reach further than they do, into a page that is not there. */
kernel void tables_shorter_than_their_indices(global uint *out, global const uint *in, int zero) {
    uchar key = in[ID] % (zero + 40);
    out[ID] = fold(((global const uchar *)in + BYTES - 40)[key], (in + WORDS - 40)[key & 63]);
}

//! global=192 local=96
kernel void small_table_in_local_memory(global uint *out, global const uint *in) {
    local uint table[96];
    table[LOCAL_ID] = in[X];
    SYNC();
    out[X] = table[table[95 - LOCAL_ID] % 96];
}

//! global=128x64
//! global=203x37
//! global=32x32 local=16x16
kernel void transposed_both_ways(global uint *out, global const uint *in) {
    out[X * HEIGHT + Y] = in[Y * WIDTH + X] + in[(WIDTH - X) * 101 + Y + 7];
}

kernel void transposed_bytes_under_a_mask(global uchar *out, global const uchar *in) {
    if (in[X] & 1) out[X * HEIGHT + Y] = in[Y * WIDTH + X] ^ in[in[X] * 300 + Y];
}

kernel void transposed_in_a_triangle(global ulong *out, global const ulong *in) {
    if (X < Y) out[X * HEIGHT + Y] = in[Y * WIDTH + X];
}

//! global=64x8
kernel void transposed_into_records(global ushort *out, global const ushort *in) {
    out[X * 8 + Y] = in[Y * WIDTH + X] + in[X * 8 + Y];
}

//! global=300
kernel void updates_a_run_in_turn(global uint *out, global const uint *in) {
    global uint *run = out + 7 * X;
    run[0] += in[X];
    run[1] ^= run[0];
    ((global uchar *)run)[9] = run[1];
    run[2] += 5;
    run[3] = run[2] + run[4];
    run[1] -= run[3];
    run[4] = ((global ushort *)run)[7];
}

/* Lanes that mostly lie close together, rising or falling, and now and then far apart. */
//! global=2048
//! global=203
//! global=96x8
kernel void scaled(global uint *out, global const uint *in, int n) {
    int at = ID * 1.37f, back = (4000 - ID) * 0.6f, leap = ID * 0.9f + (ID / 100) * 777;
    out[ID] = fold(fold(in[at], in[at + 1]), in[back]);
    if (ID % 7 > 1 && ID < n) out[9000 + ID] = in[leap];
}

kernel void scaled_narrow_elements(global uint *out, global const uchar *in) {
    int at = ID * 2.3f, end = BYTES - 1 - (int)(ID * 0.4f);
    out[ID] = fold(fold(in[3 * at], in[3 * at + 2]), in[end] + ((global const ushort *)in)[at]);
}

kernel void volatile_neighbours(volatile global uint *out, volatile global const uint *in) {
    out[ID] = in[ID] + in[ID + 1] + in[2 * ID];
    out[ID] += out[ID] >> 3;
}
