/* The work-item functions over ranges of every form. Each work-item must run exactly once. */
#include "common.h"

static uint trace_position(uint trace, uint axis) {
    ulong id = get_global_id(axis);
    trace = fold(fold(trace, id), id >> 32);
    return fold(fold(trace, get_global_size(axis)), get_global_offset(axis));
}

static uint trace_group(uint trace, uint axis) {
    trace = fold(fold(trace, get_local_id(axis)), get_group_id(axis));
    trace = fold(fold(trace, get_local_size(axis)), get_enqueued_local_size(axis));
    return fold(trace, get_num_groups(axis));
}

/* This one cannot observe its work-group, so packs may cross the borders of groups. */
//! global=1
//! global=1021 offset=3
//! global=130 local=13
//! global=1x67
//! global=2x33 offset=9x1
//! global=67x9 local=8x4
//! global=5x3x7 offset=1x2x3
//! global=1x1x19
//! global=100 offset=2147483600
//! global=40x3 offset=4294967280x4294967295
kernel void positions(global uint *out) {
    out[ID] += trace_position(trace_position(trace_position(get_work_dim(), 0), 1), 2);
}

//! global=5 local=1
//! global=6 local=2 offset=7
//! global=51 local=17
//! global=300 local=129
//! global=5 local=8
//! global=16x16 local=8x8
//! global=9x40 local=1x20
//! global=35x7 local=16x3 offset=5x6
//! global=7x5x5 local=3x2x4 offset=1x2x3
//! global=128 local=64 offset=4294967200
kernel void groups(global uint *out) {
    uint trace = LOCAL_ID;
    for (uint axis = 0; axis < 3; axis++) trace = trace_group(trace_position(trace, axis), axis);
    out[ID] += trace;
}

//! global=12x6x2 local=4x3x2 offset=1x2x3
kernel void axis_chosen_at_run_time(global uint *out, global const uint *in, uint zero) {
    out[ID] = trace_group(trace_position(0, in[ID] % 5), in[ID] >> 30) + trace_group(0, zero + 1);
}

/* Each of these observes its work-group in just one way. */
//! global=70x6 local=10x2
kernel void only_the_local_id(global uint *out) { out[Y * WIDTH + X] = get_local_id(0); }
kernel void only_the_group_id(global uint *out) { out[Y * WIDTH + X] = get_group_id(1); }

kernel void position_from_the_group(global uint *out, global const uint *in) {
    int x = get_group_id(0) * get_local_size(0) + get_local_id(0);
    out[Y * WIDTH + x] = in[x];
}

//! global=70 local=16
kernel void only_the_local_size(global uint *out) { out[X] = get_local_size(0); }

/* The id wraps when it is narrowed, in the middle of a pack. */
//! global=100 offset=2147483610
//! global=100 offset=4294967290
kernel void narrowed_ids(global long *out, global const uint *in) {
    int narrow = get_global_id(0);
    out[ID] = (long)narrow * 2 + (narrow < 0) + in[(uint)narrow % 1000] + ((uint)narrow >> 4);
}

/* Work-items that differ only in y must not be taken for one. */
//! global=20x6
kernel void ignores_an_axis(global uint *out, global const uint *in) {
    out[X] = in[X];
    atomic_inc(out + 100);
}

//! global=210x12 local=10x3
//! global=256x16 local=32x8 offset=5x3
//! global=203x7 local=20x3
kernel void adds_its_ids_up(global uint *out, global const uint *in) {
    int x = get_group_id(0) * get_local_size(0) + get_local_id(0);
    int y = get_group_id(1) * get_local_size(1) + get_local_id(1);
    out[y * 300 + x] += in[y * 300 + x + 1];
}
