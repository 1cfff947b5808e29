/* Short vectors that stay whole, so that several work-items' share a register. */
#include "common.h"

/* Enough work under a condition for whole vectors to pay. */
#define STIR(sum, x, seed)                                \
    for (int round = 0; round < 20 + seed % 3; round++) { \
        if (seed >> round & 1) sum ^= x(round);           \
        sum += sum + (sum >> 3);                          \
    }

//! global=203
//! global=512
//! global=96 local=32
//! global=5
kernel void bytes_under_uniform_conditions(global uchar16 *out, global const uchar16 *in,
                                           uint seed) {
    uchar16 sum = in[X];
#define ROW(k) in[k * 512 + X]
    STIR(sum, ROW, seed)
    out[X] = sum;
}

kernel void under_each_ones_condition(global uint4 *out, global const uint4 *in) {
    uint4 sum = (uint4)(1, 2, X, 4);
    uint own = X * 2654435761u;
    STIR(sum, ROW, own)
    if (own & 64) out[X] = sum;
}

kernel void gathered_and_scattered(global ushort8 *out, global const ushort8 *in) {
    ushort8 sum = 7;
    uint own = X * 2654435761u;
#define ANYWHERE(k) in[own % (k + 900)]
    STIR(sum, ANYWHERE, own)
    if (own & 32) out[X * 37 % 1009] = sum;
}

kernel void reversed_and_strided(global uint4 *out, global const uint4 *in, uint seed) {
    uint4 sum = in[600 - X];
#define EVERY_OTHER(k) in[2 * X + k]
    STIR(sum, EVERY_OTHER, seed)
    if (X % 3) out[3 * X] = sum;
}

kernel void elements_change_places(global uint4 *out, global const uint4 *in, uint seed) {
    uint4 sum = in[X];
    STIR(sum, ROW, seed)
    sum.y = sum.w + X;
    uint8 both = (uint8)(sum.wzyx, in[X + 7].xxzy) * (uint8)(seed, 1, 2, 3, 4, 5, seed, 7);
    sum = (X & 2 ? both.even : both.odd) + (sum > both.hi ? sum : both.lo);
    STIR(sum, ROW, ~seed)
    STIR(sum, ROW, seed * 3)
    out[X] = sum;
}

kernel void taken_as_other_types(global ulong *out, global const uchar8 *in, uint seed) {
    uchar8 sum = in[X];
    STIR(sum, ROW, seed)
    out[X] = __builtin_astype(sum, ulong) * __builtin_astype(sum, uint2).y;
}

kernel void one_writes_for_all(global uint4 *out, global const uint4 *in, uint seed) {
    uint4 sum = in[X];
    STIR(sum, ROW, seed)
    if (X == 3) out[seed % 9] = sum;
}

//! global=35x7
//! global=64x16 local=8x4
kernel void shared_between_rows(global uint4 *out, global const uint4 *in, uint seed) {
    uint4 sum = in[ID];
    STIR(sum, ROW, seed)
    out[ID] = sum;
}

//! global=96 local=32
//! global=254 local=127
kernel void through_local_memory(global uint4 *out, global const uint4 *in, int n) {
    local uint4 ring[128];
    uint4 own = in[X];
    ring[LOCAL_ID] = own;
    for (int left = GROUP_SIZE - 1; left > n % 4; left--) {
        SYNC();
        uint4 next = LOCAL_ID < left ? ring[LOCAL_ID + 1] * own + ring[LOCAL_ID] : 0;
        SYNC();
        if (LOCAL_ID < left) ring[LOCAL_ID] = next;
    }
    out[X] = ring[LOCAL_ID] ^ own;
}

//! global=200 local=40
//! global=72x8 local=24x4
//! global=256 local=64
kernel void across_barriers(global short8 *out, global const short8 *in) {
    local short8 t[96];
    short8 a = in[ID] >> 2;
    t[LOCAL_ID] = a;
    SYNC();
    if (LOCAL_ID > 2) a = add_sat(a, t[LOCAL_ID - 3]);
    SYNC();
    if (a.s1 > 0) t[LOCAL_ID] = a;
    SYNC();
    out[ID] = max(t[GROUP_SIZE - 1 - LOCAL_ID], a);
}

kernel void condition_across_a_barrier(global short8 *out, global const short8 *in) {
    short8 a = in[ID], b = in[ID + 9], less = a < b;
    SYNC();
    out[ID] = less ? a ^ b : min(a, b);
    if (any(less) && !all(less)) out[1000 + ID] = less;
}

kernel void divided_under_a_mask(global uchar16 *out, global const uchar16 *in) {
    uchar16 a = in[ID], b = in[ID + 1];
    if (ID & 2) a = a / (b | (uchar16)1) + a % (in[3] | (uchar16)1);
    out[ID] = add_sat(a, b);
}

kernel void in_a_private_array(global uchar8 *out, global const uchar8 *in) {
    uchar8 t[5];
    for (int i = 0; i < 5; i++) t[i] = add_sat(in[ID + i], in[i]);
    for (int i = 0; i < in[ID].s0 % 7; i++) t[i % 5] = max(t[(i + 2) % 5], t[i % 5]) + (uchar8)3;
    out[ID] = t[ID % 5];
}

kernel void with_atomics(global uint *out, global const uchar4 *in) {
    uchar4 a = add_sat(in[ID], in[ID + 3]);
    a = max(a, as_uchar4(ID * 0x01010101u));
    a = sub_sat(a, in[7]);
    out[ID] = as_uint(a);
    if (a.z > 9) atomic_add(out + 3000 + (a.y & 3), a.x);
}
