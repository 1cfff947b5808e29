/* Kernels that steer the back end into its less common choices. */
#include "common.h"

//! global=70x90 local=7x9
//! global=64x32 local=8x16 offset=3x5
kernel void lanes_along_y(global uint *out, global const uint *in) {
    int at = X * 101 + Y;
    if (in[at] & 1) out[at] = in[at + 1] + X * get_local_id(1);
}

//! global=3x5x70
kernel void lanes_along_z(global uint *out, global const uint *in) {
    int at = (X * 5 + Y) * 70 + get_global_id(2);
    out[at] = fold(in[at], X + 7 * Y);
}

//! global=16x64 local=8x32
kernel void lanes_along_y_with_a_barrier(global uint *out, global const uint *in) {
    local uint tile[8][32];
    int x = get_local_id(0), y = get_local_id(1);
    uint own = in[X * 64 + Y] + in[X * 64 + Y + 1];
    tile[x][y] = own;
    SYNC();
    out[X * 64 + Y] = fold(own, tile[7 - x][31 - y]);
}

//! global=2 local=1
//! global=8 local=1
kernel void few_items_with_long_vectors(global uint16 *out, global const uint16 *in) {
    uint16 sum = 0;
    for (int i = 0; i < 37; i++) sum = sum * 3 + in[X * 37 + i] / (in[i] | 1);
    out[X] = sum;
}

kernel void few_items_with_long_loops(global uint *out, global const uint *in) {
    for (int i = X * 1001; i < X * 1001 + 1001; i++) out[i] = in[i] * 5 + in[i + 1];
}

//! global=203
//! global=1024
kernel void bytes_from_every_alignment(global uint *out, global const uchar *in) {
    global const uchar *skewed = in + get_num_groups(1);
    uint index = in[X] * 251 + in[X + 1];
    out[X] = skewed[index] + (in[X] & 1 ? skewed[3 * index + 2] << 8 : 0);
}

kernel void lock_taken_in_turns(volatile global uint *out, global const uint *in) {
    volatile global uint *lock = out + 1;
    uint unlocked = in[0] * 0;
    for (bool is_done = false; !is_done;) {
        /* The buffer starts random, so any value but the marker counts as free. */
        if (atomic_xchg(lock, 0x5eed) != 0x5eed) {
            out[0] += in[X];
            atomic_xchg(lock, unlocked);
            is_done = true;
        }
    }
}

kernel void lock_held_while_others_spin(volatile global uint *out, global const uint *in) {
    while (atomic_xchg(out + 1, 0x5eed) == 0x5eed) continue;
    out[0] += in[X];
    atomic_xchg(out + 1, 0);
}

/* The exchange might change `in`, so the lock's address is computed inside the loop. */
kernel void lock_found_through_memory(volatile global uint *out, global const uint *in) {
    while (atomic_xchg(out + 1 + in[0] % 4, 0x5eed) == 0x5eed) continue;
    out[0] += in[X];
    atomic_xchg(out + 1 + in[0] % 4, 0);
}

//! global=64 local=64
kernel void ticket_lock(global uint *out, global const uint *in) {
    volatile local uint next, serving;
    next = serving = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint ticket = atomic_inc(&next);
    while (serving != ticket) continue;
    out[0] += in[X];
    atomic_inc(&serving);
}

#define FOUR_TIMES(code) code code code code

//! global=128 local=64
kernel void more_regions_than_are_inlined(global uint *out, global const uint *in) {
    local uint ring[64];
    uint trace = in[X];
    FOUR_TIMES(FOUR_TIMES({
        ring[LOCAL_ID] = trace;
        SYNC();
        trace = fold(trace, ring[(LOCAL_ID + 5) % 64]);
        SYNC();
        ring[63 - LOCAL_ID] = trace;
        SYNC();
        trace += ring[LOCAL_ID];
        SYNC();
    }))
    out[X] = trace;
}

//! global=512 local=128
kernel void sorting_network(global uint *out, global const uint *in) {
    local uint keys[128];
    uint id = LOCAL_ID;
    keys[id] = in[X];
    for (uint size = 2; size <= 32; size *= 2)
        for (uint gap = size / 2; gap > 0; gap /= 2) {
            SYNC();
            uint partner = id ^ gap;
            if (partner > id && (keys[id] > keys[partner]) == !(id & size)) {
                uint swapped = keys[id];
                keys[id] = keys[partner];
                keys[partner] = swapped;
            }
        }
    SYNC();
    out[X] = keys[id];
}
