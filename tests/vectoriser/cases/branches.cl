/* Branches on which work-items disagree, alone and mixed with those on which they agree. */
#include "common.h"

//! global=203
kernel void bounds_check(global uint *out, global const uint *in, int n) {
    if (X < n) out[X] = in[X] + 1;
}

kernel void early_returns(global uint *out, global const uint *in, int n) {
    if (X >= n) return;
    uint x = in[X];
    if (x & 1) return;
    out[X] = x;
    if (x & 2) return;
    out[X + 1000] = ~x;
}

kernel void diamond(global uint *out, global const uint *in) {
    uint x = in[X], result;
    if (x & 1)
        result = in[X + 300] * 3;
    else
        result = out[X + 1000]++;
    out[X] = result;
}

kernel void nested(global uint *out, global const uint *in) {
    uint x = in[X], trace = 0;
    if (x & 1) {
        if (x & 2)
            trace = out[X + 1000]++;
        else if (x & 4)
            trace = in[x >> 16];
        else
            out[X + 2000] = x;
    } else if (x & 8) {
        trace = 7;
        if (x & 16) out[X + 3000] = trace++;
    }
    out[X] = trace;
}

kernel void short_circuits(global uint *out, global const uint *in, int n) {
    uint x = in[X];
    bool taken = (X < n && in[X + 300] & 1) || (x & 2 && out[X + 1000]++ & 1) || !(x & 12);
    out[X] = taken ? x : 5;
}

/* The merged value varies although all that flow into it are uniform. */
kernel void uniform_values_merge(global uint *out, global const uint *in, uint a, uint b) {
    uint index;
    if (in[X] & 1) {
        index = a & 255;
        out[X + 1000] = 1;
    } else {
        index = b & 255;
    }
    out[X] = in[index];
}

/* Both inputs of the merge are consecutive, but their mixture is not. */
kernel void strided_values_merge(global uint *out, global const uint *in) {
    int index = X;
    if (in[X] & 1) {
        index += 500;
        out[X + 1000] = 1;
    }
    out[X] = in[index];
}

kernel void pointers_merge(global uint *out, global const uint *in) {
    global const uint *source = in;
    if (in[X] & 4) {
        source = out + 1000;
        out[X + 2000] = 2;
    }
    out[X] = source[X] + source[7];
}

kernel void one_item_only(global uint *out, global const uint *in, int n) {
    if (X == 0) out[0] = in[1];
    if (X == 37) out[1] = in[X];
    if (X == n) out[2] = X;
    if (X != 64) out[X + 1000] = 1;
}

kernel void switch_dense(global uint *out, global const uint *in) {
    uint x = in[X], trace = 1;
    switch (x & 7) {
    case 0: trace = fold(trace, 10);
    case 1: trace = fold(trace, in[X + 300]); break;
    case 2: return;
    case 3:
    case 4: out[X + 1000] = x;
    default: trace = fold(trace, 40); break;
    case 6: trace = 0;
    }
    out[X] = trace;
}

/* LLVM makes a table of this one. */
kernel void switch_of_constants(global uint *out, global const uint *in) {
    uint result;
    switch (in[X] % 7) {
    case 0: result = 31; break;
    case 1: result = 4; break;
    case 2: result = 159; break;
    case 3: result = 26535; break;
    case 4: result = 8; break;
    case 5: result = 979; break;
    default: result = 3;
    }
    out[X] = result;
}

kernel void switch_sparse_and_nested(global uint *out, global const ulong *in) {
    ulong x = in[X];
    switch (x & 0x300000003) {
    case 0x100000001: out[X] = 1; break;
    case 0x300000000:
        switch ((char)(x >> 8) >> 6) {
        case -2: out[X] = 2; return;
        case 1: out[X] = 3; break;
        }
    case 2: out[X + 1000] = 4;
    }
}

kernel void goto_forwards(global uint *out, global const uint *in) {
    uint x = in[X], trace = 0;
    if (x & 1) goto middle;
    trace = fold(trace, out[X + 1000]++);
    if (x & 2) goto last;
    if (x & 4) {
    middle:
        trace = fold(trace, out[X + 2000]++);
        if (x & 8) goto done;
    }
    trace = fold(trace, 3);
last:
    trace = fold(trace, out[X + 3000]++);
done:
    out[X] = trace;
}

static __attribute__((noinline)) uint classify(global uint *log, uint x) {
    if (x & 1) return 1;
    *log = x;
    return x & 2 ? x >> 3 : 2;
}

kernel void calls_under_a_mask(global uint *out, global const uint *in) {
    uint x = in[X];
    out[X] = x & 16 ? classify(out + 1000 + X, x) : classify(out + 2000 + X, x >> 8);
}

kernel void calls_another_kernel(global uint *out, global const uint *in) {
    if (in[X + 300] & 1) diamond(out + 5000, in);
}

//! global=100 flag=0
//! global=100 flag=1
kernel void uniform_inside_divergent(global uint *out, global const uint *in, int flag) {
    uint x = in[X], trace = 0;
    if (x & 1) {
        if (flag)
            trace = out[X + 1000]++;
        else
            trace = in[X + 300];
        if (in[5] & 1) out[X + 2000] = trace;
    }
    out[X] = trace;
}

kernel void divergent_inside_uniform(global uint *out, global const uint *in, int flag) {
    uint x = in[X], trace = 0;
    if (flag) {
        if (x & 1) goto shared;
        trace = out[X + 1000]++;
    } else {
        trace = 9;
    shared:
        trace = fold(trace, out[X + 2000]++);
    }
    out[X] = trace;
}

/* In two dimensions a condition may be uniform along one axis only. */
//! global=37x11
//! global=3x41
kernel void conditions_per_axis(global uint *out, global const uint *in) {
    uint trace = 0;
    if (in[Y] & 1) trace = fold(trace, out[ID + 1000]++);
    if (in[X + 100] & 1) trace = fold(trace, in[Y + 200]);
    if (X > Y) {
        if (Y % 3 == 0) return;
        trace = fold(trace, in[X + 300]);
    }
    out[ID] = trace;
}

kernel void interior_only(global uint *out, global const uint *in) {
    if (X == 0 || Y == 0 || X == WIDTH - 1 || Y == HEIGHT - 1) return;
    int centre = Y * WIDTH + X;
    out[centre] = in[centre - 1] + in[centre + 1] * 3 + in[centre - WIDTH] * 5 + in[centre + WIDTH];
}
