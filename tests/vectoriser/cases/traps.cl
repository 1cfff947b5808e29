/* Work that must not happen for lanes that are off. Buffers lie between inaccessible pages. */
#include "common.h"

#define FAR_AWAY (1L << 44)

//! global=203 n=37
//! global=37 n=37
kernel void tail_at_the_last_page(global uint *out, global const uint *in, int n) {
    if (X < n) out[WORDS - n + X] = in[WORDS - n + X];
}

kernel void tail_of_bytes(global uchar *out, global const uchar *in, int n) {
    if (X < n)
        out[BYTES - n + X] = in[BYTES - n + X] + ((global const ushort *)in)[BYTES / 2 - n + X];
}

kernel void tail_of_vectors(global uint4 *out, global const uint *in, int n) {
    if (X < n) out[WORDS / 4 - n + X] = vload3(X, in + WORDS - 3 * n).xyzx;
}

/* The last element used is the buffer's last, so the gap after it cannot be read. */
kernel void tail_with_a_stride(global uint *out, global const uint *in, int n) {
    if (X < n) out[WORDS - 1 - 2 * (n - 1 - X)] = in[WORDS - 1 - 3 * (n - 1 - X)];
}

kernel void reversed_to_the_first_page(global uint *out, global const uint *in, int n) {
    if (X < n) out[n - 1 - X] = in[n - 1 - X] + in[2 * (n - 1 - X)];
}

//! global=64
kernel void full_packs_with_a_stride(global uint *out, global const uint *in) {
    out[WORDS - 127 + 2 * X] =
        in[WORDS - 253 + 4 * X] + ((global const uchar *)in)[BYTES - 190 + 3 * X];
}

kernel void gather_of_the_last_bytes(global uint *out, global const uchar *in) {
    out[X] = in[BYTES - 1 - (in[X] & 3)] + ((global const ushort *)in)[BYTES / 2 - 1 - (in[X] & 1)];
}

//! global=203
kernel void head_before_the_first_page(global uint *out, global const uchar *in) {
    if (X >= 5) out[X - 5] = in[X - 5];
}

kernel void wild_addresses(global uint *out, global const uint *in) {
    long index = in[X] & 1 ? X : FAR_AWAY + in[X];
    if (index < WORDS) out[index] = in[index + 1];
}

kernel void uniform_load_with_no_lane_on(global uint *out, global const uint *in, int zero) {
    uint x = in[X];
    if (x == 12345) x = in[FAR_AWAY + zero];
    out[X] = x;
}

kernel void uniform_store_with_no_lane_on(global uint *out, global const uint *in, int zero) {
    if (in[X] == 12345) out[zero] = 1;
    if (in[X] == 54321) out[FAR_AWAY] = 1;
    if (in[X] == 11111) atomic_inc(out + 1);
    out[X + 2] = 0;
}

kernel void uniform_division_with_no_lane_on(global int *out, global const int *in, int zero) {
    int x = in[X];
    if (x == 12345) x = in[0] / zero + in[1] % (in[2] & zero);
    if (x == 54321) x = (INT_MIN + zero) / (zero - 1);
    out[X] = x;
}

/* Were it entered, this loop would run for centuries. */
kernel void uniform_loop_with_no_lane_on(global uint *out, global const uint *in, int zero) {
    uint x = in[X];
    if (x == 12345)
        for (ulong i = 1; i != zero; i++) x = fold(x, i);
    out[X] = x;
}

/* These paths never come to the end of the kernel. */
kernel void endless_loop_with_no_lane_on(global uint *out, global const uint *in) {
    if (in[X] == 12345)
        for (;;) continue;
    out[X] = 1;
}

kernel void trap_with_no_lane_on(global uint *out, global const uint *in) {
    if (in[X] == 12345) {
        out[1000] = 2;
        __builtin_trap();
    }
    out[X] = 1;
}

/* The loop would go on to read past the buffer if it ran once more after the last lane left. */
kernel void uniform_load_after_the_last_exit(global uint *out, global const uint *in) {
    uint trace = 0;
    for (int i = WORDS - 4;; i++) {
        if (i == WORDS - (X & 3)) break;
        trace = fold(trace, in[i]);
    }
    out[X] = trace;
}

kernel void zero_divisors_in_lanes_that_are_off(global long *out, global const int *in) {
    int divisor = in[X] % 3, dividend = divisor == -1 ? INT_MIN : in[X + 300];
    if (divisor != 0 && divisor != -1)
        out[X] = dividend / divisor + (ulong)dividend % (uint)divisor + dividend % (long)divisor;
}

kernel void euclid(global ulong *out, global const ulong *in) {
    ulong a = in[X], b = in[X + 300] >> (a & 63);
    while (b) {
        ulong rest = a % b;
        a = b;
        b = rest;
    }
    out[X] = a;
}

/* The divisor is zero for the first work-item past the range. */
kernel void zero_divisor_past_the_range(global uint *out, global const uint *in) {
    out[X] = in[X] / (WIDTH - X);
}

/* Division by zero gives an unspecified value, but never a signal. */
kernel void zero_divisors_in_lanes_that_are_on(global int *out, global const int *in, int zero) {
#ifndef REFERENCE
    ((volatile global int *)out)[X] =
        in[X] / (in[X] & 1) ^ in[0] % zero ^ INT_MIN / (zero - (X & 1));
#endif
    out[X] = 1;
}

/* A store under a mask must not write back what it read in the other lanes. */
//! global=2048 local=32
kernel void neighbours_in_other_groups(global uchar *out) {
    for (int turn = 0; turn < 16; turn++) out[turn * 2048 + LOCAL_ID * 64 + GROUP_ID] = X + turn;
}

/* A pack of several rows hangs over the last row. */
//! global=37x11
//! global=5x7
kernel void last_row_at_the_last_page(global uint *out, global const uint *in) {
    int first = WORDS - WIDTH * HEIGHT;
    out[first + Y * WIDTH + X] = in[first + Y * WIDTH + X] + in[WORDS - HEIGHT + Y] / (HEIGHT - Y);
}

kernel void row_load_with_no_lane_on(global uint *out, global const uint *in) {
    long index = Y & 1 ? FAR_AWAY : Y;
    if ((in[ID] | Y) % 2 == 0) out[ID] = in[index] / (~Y & 1);
}

/* Lanes far apart each get a store of one lane, which must not keep the width of its source. */
//! global=125x4 local=1x4
kernel void lone_lane_stores_narrowly(global uint *out) {
    ulong wide = ID;
    SYNC();
    out[2 * ID + 1] = wide >> 20;
}
