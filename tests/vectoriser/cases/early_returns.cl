/* Work-items that return while others go on to a barrier. The specification forbids it, but GPUs
 * allow it and shipped kernels rely on it: those that have finished stop counting. */
#include "common.h"

//! global=192 local=64 n=150
//! global=20x6 local=10x3 n=77
kernel void tail_returns(global uint *out, global const uint *in, local uint *scratch, int n) {
    if (ID >= n) return;
    scratch[LOCAL_ID] = in[ID];
    SYNC();
    out[ID] = scratch[LOCAL_ID / 2];
}

kernel void head_returns(global uint *out, global const uint *in, local uint *scratch) {
    scratch[LOCAL_ID] = in[ID];
    if (LOCAL_ID < 19) return;
    uint uniform = in[GROUP_ID];
    SYNC();
    out[ID] = scratch[LOCAL_ID - 19] + uniform;
}

kernel void last_item_returns(global uint *out, global const uint *in, local uint *scratch) {
    uint state = in[GROUP_ID];
    for (int i = 0; i < 3; i++) {
        scratch[LOCAL_ID] = state + ID;
        if (LOCAL_ID >= GROUP_SIZE - 1 - 8 * i) return;
        state = fold(state, in[i]);
        SYNC();
        out[ID] += scratch[LOCAL_ID + 1] + state;
        SYNC();
    }
}

kernel void returns_at_random(global uint *out, global const uint *in, local uint *scratch) {
    uint x = in[ID];
    for (int i = 0; i < 6; i++) {
        scratch[LOCAL_ID] = x;
        if (x % 3 == 0) return;
        SYNC();
        out[ID] = x = fold(x + i, scratch[(LOCAL_ID + 1) % GROUP_SIZE]);
        SYNC();
    }
}

kernel void leaves_loop_to_finish(global uint *out, global const uint *in, local uint *scratch) {
    scratch[LOCAL_ID] = in[ID];
    int turns = 0;
    for (int size = GROUP_SIZE / 2; LOCAL_ID < size; size /= 2, turns++) {
        SYNC();
        scratch[LOCAL_ID] += scratch[LOCAL_ID + size];
    }
    out[ID] = scratch[LOCAL_ID] + turns;
}
