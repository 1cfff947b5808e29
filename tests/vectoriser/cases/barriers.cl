/* Barriers under any control flow, and the values and memory that live across them. */
#include "common.h"

#define MAX_GROUP 256
#define NEIGHBOUR(distance) ((LOCAL_ID + (distance)) % GROUP_SIZE)

//! global=192 local=64
//! global=100 local=37
//! global=10x9 local=5x3
kernel void reverses(global uint *out, global const uint *in) {
    local uint tile[MAX_GROUP];
    tile[LOCAL_ID] = in[ID];
    SYNC();
    out[ID] = tile[GROUP_SIZE - 1 - LOCAL_ID];
}

kernel void tree_reduction(global uint *out, global const uint *in, local uint *scratch) {
    scratch[LOCAL_ID] = in[ID];
    for (int half_size = MAX_GROUP / 2; half_size > 0; half_size /= 2) {
        SYNC();
        if (LOCAL_ID < half_size && LOCAL_ID + half_size < GROUP_SIZE)
            scratch[LOCAL_ID] += scratch[LOCAL_ID + half_size];
    }
    if (LOCAL_ID == 0) out[GROUP_ID] = scratch[0];
}

kernel void scan(global uint *out, global const uint *in, local uint *scratch) {
    scratch[LOCAL_ID] = in[ID];
    for (int distance = 1; distance < GROUP_SIZE; distance *= 2) {
        SYNC();
        uint addend = LOCAL_ID >= distance ? scratch[LOCAL_ID - distance] : 0;
        SYNC();
        scratch[LOCAL_ID] += addend;
    }
    out[ID] = scratch[LOCAL_ID];
}

kernel void collectives(global uint *out, global const uint *in) {
    uint trace = in[ID];
    for (int i = 0; i < 2; i++) {
        trace = fold(trace, work_group_scan_exclusive_add(trace));
        if (work_group_reduce_add(trace) & 1) trace++;
    }
    out[ID] = trace;
}

//! global=100 local=37
kernel void values_of_each_shape_cross(global uint *out, global const uint *in, int n) {
    local uint tile[MAX_GROUP];
    uint uniform = in[GROUP_ID], varying = in[ID];
    int strided = 3 * ID + n;
    bool flag = varying & 1;
    uchar narrow = varying >> 8;
    double wide = varying;
    uint4 vector = vload4(ID, in);
    global uint *place = out + (flag ? 1000 : 2000) + ID;
    tile[LOCAL_ID] = varying;
    SYNC();
    uint other = tile[NEIGHBOUR(1)];
    SYNC();
    *place = fold(fold(other + uniform, in[strided] + narrow), vector.x ^ vector.w);
    if (flag) out[ID] = wide * 0.25;
}

/* A value loaded before a barrier must not be loaded again after it. */
kernel void loads_stay_before(global uint *restrict out) {
    int first = ID - LOCAL_ID;
    uint shared = out[first], own = out[first + NEIGHBOUR(1)];
    SYNC();
    out[ID] = ID;
    SYNC();
    out[ID + 1000] = fold(fold(shared, own), out[first + NEIGHBOUR(1)] + out[first]);
}

kernel void restrict_parameters(global uint *restrict out, local uint *restrict scratch) {
    scratch[LOCAL_ID] = 1;
    SYNC();
    scratch[NEIGHBOUR(1)] += ID;
    SYNC();
    out[ID] = scratch[LOCAL_ID];
}

/* A uniform variable changes once for the group, however many packs run. */
kernel void uniform_counter(global uint *out, global const uint *in) {
    uint state = in[GROUP_ID], trace = 0;
    while (state % 5 != 0) {
        trace = fold(trace, state + ID);
        state = fold(state, 1);
        SYNC();
        trace = fold(trace, state);
        state++;
    }
    out[ID] = trace + state;
}

kernel void in_both_arms(global uint *out, global const uint *in, local uint *scratch) {
    uint x = in[ID];
    if (GROUP_ID & 1) {
        scratch[LOCAL_ID] = x;
        SYNC();
        x += scratch[NEIGHBOUR(1)];
    } else {
        scratch[NEIGHBOUR(2)] = ~x;
        SYNC();
        x ^= scratch[LOCAL_ID];
        SYNC();
    }
    out[ID] = x;
}

/* The condition is the same for the whole group, but no compiler could know. */
kernel void under_a_varying_condition(global uint *out, global const uint *in,
                                      local uint *scratch) {
    scratch[LOCAL_ID] = GROUP_ID;
    SYNC();
    uint turns = scratch[NEIGHBOUR(5)], x = in[ID];
    for (uint i = 0; i < turns; i++) {
        scratch[MAX_GROUP + LOCAL_ID] = x;
        SYNC();
        x = fold(x, scratch[MAX_GROUP + NEIGHBOUR(i + 1)]);
        SYNC();
    }
    out[ID] = x;
}

kernel void until_nothing_changes(global uint *out, global const uint *in) {
    local uint labels[MAX_GROUP], changed;
    labels[LOCAL_ID] = in[ID];
    for (;;) {
        if (LOCAL_ID == 0) changed = 0;
        SYNC();
        uint least = min(labels[LOCAL_ID], labels[NEIGHBOUR(1)]);
        SYNC();
        if (least != labels[LOCAL_ID]) {
            labels[LOCAL_ID] = least;
            changed = 1;
            out[ID]++;
        }
        SYNC();
        if (!changed) break;
        SYNC();
    }
}

kernel void nested_loops(global uint *out, global const uint *in, local uint *scratch) {
    uint x = in[ID];
    for (int i = 0; i < 4; i++) {
        if (i == GROUP_ID) continue;
        for (int j = 0; j <= i; j++) {
            scratch[LOCAL_ID] = x;
            SYNC();
            for (uint k = x & 3; k > 0; k--) x = fold(x, scratch[NEIGHBOUR(k)]);
            SYNC();
            if (i + j == 4 + GROUP_ID) goto done;
        }
    }
done:
    out[ID] = x;
}

kernel void irreducible(global uint *out, global const uint *in, local uint *scratch) {
    uint x = in[ID];
    int fuel = 3;
    scratch[LOCAL_ID] = x;
    if (GROUP_ID & 1) goto read;
write:
    SYNC();
    scratch[LOCAL_ID] = x + fuel;
read:
    SYNC();
    x = fold(x, scratch[NEIGHBOUR(fuel)]);
    if (--fuel) goto write;
    out[ID] = x;
}

static uint exchange(local uint *tile, uint value, int distance) {
    tile[LOCAL_ID] = value;
    SYNC();
    value = tile[NEIGHBOUR(distance)];
    SYNC();
    return value;
}

kernel void in_a_function(global uint *out, global const uint *in, local uint *scratch) {
    out[ID] = exchange(scratch, in[ID], 1) - exchange(scratch, exchange(scratch, ID, 2), 3);
}

kernel void private_array_crosses(global uint *out, global const uint *in, local uint *scratch) {
    uint history[8];
    for (int i = 0; i < 8; i++) history[i] = exchange(scratch, in[ID + i], i);
    uint *chosen = &history[in[ID] & 7];
    *chosen += exchange(scratch, *chosen, 1);
    out[ID] = history[in[ID] >> 29] + history[3];
}

kernel void whole_groups_return(global uint *out, global const uint *in, local uint *scratch) {
    if (GROUP_ID == 1) return;
    out[ID] = exchange(scratch, in[ID], 1);
}

kernel void nothing_between(global uint *out) {
    SYNC();
    SYNC();
    out[ID] = LOCAL_ID;
    SYNC();
}

kernel void several_local_objects(global uint *out, global const uint *in, local uchar *scratch) {
    local uchar bytes[MAX_GROUP + 1];
    local ulong4 vectors[MAX_GROUP];
    local short single;
    bytes[LOCAL_ID] = in[ID];
    vectors[LOCAL_ID] = convert_ulong4(vload4(ID, in));
    scratch[LOCAL_ID] = ID;
    if (LOCAL_ID == GROUP_SIZE - 1) single = in[ID];
    SYNC();
    local uchar *either = in[ID] & 1 ? bytes : scratch;
    out[ID] = either[NEIGHBOUR(1)] + vectors[NEIGHBOUR(2)].z + single;
}

kernel void broadcasts(global uint *out, global const uint *in) {
    out[ID] = work_group_broadcast(in[ID], GROUP_ID + 17);
}

//! global=32x32 local=16x16
//! global=12x8 local=4x4
kernel void transposes_tiles(global uint *out, global const uint *in) {
    local uint tile[16][17];
    tile[get_local_id(1)][get_local_id(0)] = in[ID];
    SYNC();
    out[ID] = tile[get_local_id(0)][get_local_id(1)];
}

kernel void tiled_product(global float *out, global const float *reals) {
    local float a[16][16], b[16][16];
    int x = get_local_id(0), y = get_local_id(1), side = get_local_size(0);
    float sum = 0;
    for (int base = 0; base < 3 * side; base += side) {
        a[y][x] = reals[Y * 48 + base + x];
        b[y][x] = reals[5000 + (base + y) * WIDTH + X];
        SYNC();
        for (int k = 0; k < side; k++) sum += a[y][k] * b[k][x];
        SYNC();
    }
    out[ID] = sum;
}

//! global=256 local=128
kernel void bitonic_sort(global uint *out, global const uint *in, local uint *scratch) {
    scratch[LOCAL_ID] = in[ID];
    for (int size = 2; size <= GROUP_SIZE; size *= 2) {
        for (int stride = size / 2; stride > 0; stride /= 2) {
            SYNC();
            int partner = LOCAL_ID ^ stride;
            if (partner < LOCAL_ID) continue;
            uint own = scratch[LOCAL_ID], other = scratch[partner];
            if ((own > other) == !(LOCAL_ID & size)) {
                scratch[LOCAL_ID] = other;
                scratch[partner] = own;
            }
        }
    }
    SYNC();
    out[ID] = scratch[LOCAL_ID];
}

//! global=3 local=1
//! global=6x4x6 local=3x2x3
//! global=2x70 local=1x35
//! global=4096 local=4096
kernel void extreme_groups(global uint *out, global const uint *in, local uint *scratch) {
    out[ID] = in[ID + 1] + exchange(scratch, in[ID], 1);
}

//! global=96 local=32
kernel void local_memory_aligned_to_a_page(global uint *out, global const uint *in) {
    local uint first[3], aligned[32] __attribute__((aligned(4096)));
    if (LOCAL_ID < 3) first[LOCAL_ID] = in[ID];
    aligned[LOCAL_ID] = in[ID];
    SYNC();
    volatile ulong address = (ulong)aligned;
    out[ID] = address % 4096 + aligned[31 - LOCAL_ID] + first[ID % 3];
}
