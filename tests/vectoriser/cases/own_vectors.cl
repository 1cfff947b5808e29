/* Work-items with vectors of their own, whose registers may be flat or kept whole. */
#include "common.h"

//! global=203
//! global=512
//! global=96 local=32
kernel void alike_in_all_components(global uchar16 *out, global const uchar16 *in) {
    out[X] = (in[X] + in[X + 600]) ^ (in[X] >> (uchar)3);
}

kernel void constants_and_scalars_join_in(global uint4 *out, global const uint4 *in, uint seed) {
    out[X] = (in[X] * (uint4)(3, 5, 7, 11) + in[X + 1000] * (uint)X) ^ (uint4)(seed, 1, seed, 2);
}

kernel void width_of_elements_changes(global ushort8 *out, global const uchar8 *in) {
    out[X] = __builtin_convertvector(in[X], ushort8) * (ushort)259;
}

kernel void components_are_also_used_apart(global uint4 *out, global const uint4 *in) {
    uint4 sum = in[X] + in[X + 600] * in[X + 1200];
    out[X] = sum;
    out[600 + X].x = fold(fold(sum.x, sum.w), sum.y);
}

kernel void summed_in_a_loop(global uint *out, global const uint16 *in, int n) {
    uint16 sum = X;
    for (int k = 0; k < n % 7; k++) sum += in[k * 512 + X] * (k + 1);
    out[X] = fold(fold(sum.s0, sum.s5), fold(sum.sa, sum.sf));
}

kernel void summed_for_as_long_as_each_likes(global uint8 *out, global const uint8 *in) {
    uint8 sum = 1;
    for (int k = 0; k < X % 5; k++) sum += in[k * 512 + X] ^ in[k * 512 + X + 3000];
    out[X] = sum;
}

kernel void gathered_under_a_mask(global uint4 *out, global const uint4 *in) {
    if (in[X].x & 1) out[X ^ 5] = in[in[X].y % 999] / (in[X + 600] | 1) + 1;
}

kernel void long_chain_with_a_rare_exit(global uint16 *out, global const uint16 *in, uint seed) {
    uint16 state[4] = {in[X], in[X + 600], seed, X};
    for (int round = 0; round < 9; round++) {
        state[0] += (state[1] << 7 | state[1] >> 25) ^ state[2];
        state[1] ^= state[0] * 5 + state[3];
        state[2] = state[2] * 3 + (state[0] & state[1]) + (state[1] >> 3);
        state[3] += state[(round + seed) & 3] ^ state[2] << 9;
        if (state[0].s3 % 8 == 0) {
            atomic_add((global uint *)(out + 1000), state[1].s7);
            break;
        }
    }
    out[X] = state[0] ^ state[1] ^ state[2] ^ state[3];
}

//! global=96 local=32
//! global=15 local=5
kernel void kept_across_a_barrier(global uint16 *out, global const uint16 *in) {
    local uint16 ring[32];
    uint16 own = in[X] * in[X + 600] + (in[X] >> 3) * (in[X + 600] << 2);
    int16 is_large = own > 1u << 31;
    ring[LOCAL_ID] = own * own + (own ^ 77) * (own >> 9);
    SYNC();
    out[X] =
        (is_large ? own * 9 + (own >> 1) : own / (in[X] | 1)) + ring[GROUP_SIZE - 1 - LOCAL_ID];
}

//! global=203
//! global=512
kernel void components_with_branches_between(global uint *out, global const uint *in, int n) {
    uint first = in[4 * X];
    out[4 * X] = first;
    uint sum = 1;
    for (uint i = 0; i < first % 3; i++) sum += in[9000 + i];
    out[4 * X + 1] = sum + in[4 * X + 1];
    if (X < n) out[4 * X + 2] = out[4 * X] + in[4 * X + 2];
    out[4 * X + 3] = in[4 * X + 3];
    if (first & 1) return;
    out[4 * X + 1] = 7;
}
