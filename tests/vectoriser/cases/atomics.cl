/* Atomic operations, arranged so that the outcome does not depend on their order. */
#include "common.h"

//! global=203
kernel void one_counter(global uint *out, global const uint *in, uint a) {
    atomic_inc(out);
    atomic_add(out + 1, a);
    atomic_sub(out + 2, in[X]);
    if (in[X] & 1) atomic_dec(out + 3);
    atomic_xor(out + 4, a);
}

kernel void colliding_addresses(global uint *out, global const uint *in) {
    uint x = in[X];
    atomic_add(out + x % 5, x);
    atomic_min(out + 10 + x % 5, x);
    atomic_max((global int *)out + 20 + x % 5, (int)x);
    atomic_or(out + 30 + X / 8, 1u << (x >> 27));
    if (x & 1) atomic_and(out + 70 + X / 8, ~(1u << (x >> 27)));
}

kernel void sixty_four_bits(global ulong *out, global const ulong *in) {
    atom_add(out + (X & 1), in[X]);
}

/* Each work-item must get a ticket of its own, and none may be skipped. */
kernel void tickets(global uint *out, global const uint *in) {
    if (in[X] & 1) out[1 + (atomic_inc(out) & 1023)]++;
    out[3000 + (atomic_add(out + 2000, 3) & 1023)]++;
}

kernel void exchanges(global uint *out, global const uint *in) {
    out[X + 1000] = atomic_xchg(out + X, in[X]);
    out[X + 2000] = atomic_cmpxchg(out + X, in[X] | 1, 5);
}

kernel void compare_and_swap_loop(global uint *out, global const uint *in) {
    volatile global uint *product = out + X % 3;
    uint seen = *product, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(product, expected, expected * (in[X] | 1));
    } while (seen != expected);
}

kernel void in_a_divergent_loop(global uint *out, global const uint *in) {
    for (uint i = 0; i < (in[X] & 7); i++) atomic_add(out + i, X);
}

/* Rows of a pack must each count, though the address and the value are the same for all. */
//! global=37x11
kernel void per_axis(global uint *out) {
    atomic_inc(out + X);
    atomic_add(out + 100 + Y, 2);
    atomic_add(out + 200, X);
}

//! global=192 local=64
//! global=100 local=37
//! global=10x12 local=5x6
kernel void local_histogram(global uint *out, global const uchar *in) {
    local uint bins[16];
    if (LOCAL_ID < 16) bins[LOCAL_ID] = 0;
    SYNC();
    for (int i = 0; i < 4; i++) atomic_inc(bins + in[ID * 4 + i] % 16);
    SYNC();
    if (LOCAL_ID < 16) atomic_add(out + LOCAL_ID, bins[LOCAL_ID]);
}

kernel void local_queue(global uint *out, global const uint *in, local uint *scratch) {
    local uint length, greatest;
    if (LOCAL_ID == 0) length = greatest = 0;
    SYNC();
    if (in[ID] % 3) scratch[atomic_inc(&length)] = in[ID];
    atomic_max(&greatest, in[ID]);
    SYNC();
    if (LOCAL_ID < length) atomic_add(out + GROUP_ID, scratch[LOCAL_ID]);
    out[ID + 100] = length + greatest;
}

/* The loop reads again in each round, and what it saw last is a ticket. */
//! global=203
kernel void float_sum(global uint *out, global const uint *in) {
    volatile global uint *sum = out;
    uint seen;
    if (in[X] & 3) {
        do {
            seen = *sum;
        } while (atomic_cmpxchg(sum, seen, as_uint(as_float(seen & 0x47ffffff) + 1)) != seen);
    }
    volatile global uint *count = out + 1;
    do {
        seen = *count;
    } while (atomic_cmpxchg(count, seen, seen + 1) != seen);
    out[2 + (seen & 1023)]++;
}

/* Where a key lands depends on the order, but not how many are new. */
//! global=240 local=80
kernel void inserts_into_a_set(global uint *out, global const uchar *in) {
    local uint table[512];
    for (int i = LOCAL_ID; i < 512; i += GROUP_SIZE) table[i] = 0;
    SYNC();
    uint key = in[ID] % 40 + 1;
    for (uint slot = key % 7;; slot++) {
        uint held = atomic_cmpxchg(table + slot, 0, key);
        if (held == 0) atomic_add(out + GROUP_ID, key + atomic_or(table + slot, 0));
        if (held == 0 || held == key) break;
    }
}
