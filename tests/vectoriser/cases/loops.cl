/* Loops that work-items leave at different times and by different ways. */
#include "common.h"

//! global=203
kernel void uniform_count(global uint *out, global const uint *in, int n) {
    uint trace = 0;
    for (int i = 0; i < n; i++) trace = fold(trace, in[i] ^ in[X + i]);
    out[X] = trace;
}

kernel void varying_count(global uint *out, global const uint *in) {
    uint trace = 0;
    for (uint i = 0; i < in[X] % 23; i++) trace = fold(trace, in[i]);
    out[X] = trace;
}

/* The counter is uniform inside the loop and varies after it. */
kernel void counter_outlives_loop(global uint *out, global const uint *in) {
    int i = 0;
    while ((in[i + X] & 7) != 0) i++;
    out[X] = in[i] + i;
}

kernel void load_outlives_loop(global uint *out, global const uint *in) {
    uint last;
    int i = 0;
    do last = in[i++];
    while ((last ^ X) & 15);
    out[X] = last;
}

kernel void index_outlives_loop(global uint *out, global const uint *in) {
    int index = X;
    while (in[index] & 3) index += 203;
    out[X] = in[index + 1];
}

kernel void break_and_continue(global uint *out, global const uint *in) {
    uint trace = 0;
    for (int i = 0; i < 20; i++) {
        uint x = in[X * 20 + i];
        if (x % 3 == 0) continue;
        trace = fold(trace, x);
        if (x % 11 == 0) break;
        out[1000 + i * 203 + X] = trace;
    }
    out[X] = trace;
}

kernel void three_exits(global uint *out, global const uint *in, int n) {
    uint trace = 0;
    for (int i = 0;; i++) {
        uint x = in[X + i * 7];
        if (x % 13 == 0) {
            out[X + 1000] = i;
            return;
        }
        if (i == n / 20) goto uniform_exit;
        trace = fold(trace, x);
        if (x % 17 == 0) break;
    }
    trace = fold(trace, out[X + 2000]++);
uniform_exit:
    out[X] = trace;
}

kernel void nested_with_far_exits(global uint *out, global const uint *in) {
    uint trace = 0;
    int i, j = -1, k = -1;
    for (i = 0; i < 4; i++) {
        for (j = 0; j < (int)(in[X + i] & 3); j++) {
            for (k = j; k < 5; k++) {
                trace = fold(trace, in[X + k]);
                if (trace % 29 == 0) goto done;
                if (trace % 7 == 0) goto next_row;
                if (trace % 5 == 0) break;
            }
            trace = fold(trace, k);
        }
        trace++;
    next_row:;
    }
done:
    out[X] = fold(fold(fold(trace, i), j), k);
}

kernel void uniform_loop_under_a_mask(global uint *out, global const uint *in, int n) {
    uint trace = 0;
    int i = -1;
    if (in[X] & 1)
        for (i = 0; i < n / 16; i++) trace = fold(trace, in[i]);
    out[X] = trace + i;
}

kernel void two_back_edges(global uint *out, global const uint *in) {
    uint x = in[X] >> 20, step = 0, turns = 0;
top:
    turns++;
    if (x & 1) {
        x >>= 1;
        step += 1;
        out[X + 1000] = step;
        goto top;
    }
    if (x) {
        x >>= 2;
        step += 100;
        goto top;
    }
    out[X] = in[step] + turns;
}

kernel void values_swap_each_turn(global uint *out, global const uint *in) {
    uint a = 1, b = 2, c = X;
    for (uint i = in[X] & 15; i > 0; i--) {
        uint first = a;
        a = b;
        b = c;
        c = first;
    }
    out[X] = fold(fold(a, b), c);
}

kernel void flag_carried_round(global uint *out, global const uint *in) {
    bool odd = false, seen = false;
    for (uint x = in[X] >> 24; x; x >>= 1) {
        odd ^= x & 1;
        seen |= x == 5;
    }
    if (odd) out[X] = seen;
}

kernel void switch_in_a_loop(global uint *out, global const uint *in) {
    uint trace = 0;
    for (int counter = X, fuel = 40; fuel > 0; fuel--) {
        switch (in[counter++] & 7) {
        case 0: counter += 3; continue;
        case 1: trace = fold(trace, counter); break;
        case 2: fuel -= 5;
        case 3: out[X + 1000] += trace; break;
        case 4:
            if (trace & 1) goto halt;
        }
        trace++;
    }
halt:
    out[X] = trace;
}

kernel void irreducible(global uint *out, global const uint *in) {
    uint x = in[X], trace = 0, fuel = x >> 28;
    if (x & 1) goto second;
first:
    trace = fold(trace, out[X + 1000]++);
    if (fuel-- == 0) goto done;
second:
    trace = fold(trace, fuel);
    if (fuel-- != 0) goto first;
done:
    out[X] = trace;
}

kernel void duffs_device(global uint *out, global const uint *in) {
    uint count = in[X] % 14 + 1, turns = (count + 3) / 4;
    global uint *to = out + X * 16;
    global const uint *from = in + X;
    switch (count % 4) {
    case 0: do { *to++ = *from++;
        case 3: *to++ = *from++;
        case 2: *to++ = *from++;
        case 1: *to++ = *from++;
        } while (--turns);
    }
}

kernel void chases_links(global uint *out, global const uint *in) {
    uint node = X, length = 0;
    for (; node % 5 != 0 && length < 50; length++) node = in[node] >> 16;
    out[X] = node + length;
}

kernel void binary_search(global uint *out, global const uint *in, int n) {
    int low = 0, high = n + X;
    while (low < high) {
        int middle = (low + high) / 2;
        if (in[middle] < in[X + 1000])
            low = middle + 1;
        else
            high = middle;
    }
    out[X] = low;
}

kernel void escape_time(global uint *out, global const float *reals) {
    float cx = reals[X] * 0.125f, cy = reals[X + 300] * 0.125f, x = 0, y = 0;
    int i = 0;
    for (; i < 64 && x * x + y * y < 4; i++) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
    }
    out[X] = fold(i, as_uint(x));
}

/* LLVM turns these into memset and memcpy of a varying length. */
kernel void fills_and_copies(global uchar *restrict out, global const uchar *restrict in) {
    int length = in[X] & 31;
    for (int i = 0; i < length; i++) out[X * 64 + i] = 0;
    for (int i = 0; i < length; i++) out[X * 64 + 32 + i] = in[X + i];
}

//! global=48 local=16 n=1001
//! global=7 local=7 n=5
kernel void grid_stride(global uint *out, global const uint *in, int n) {
    uint trace = 0;
    for (int i = X; i < n; i += WIDTH) out[i + 100] = trace = fold(trace, in[i]);
    out[X] = trace;
}

kernel void chunk_per_item(global uint *out, global const uint *in, int n) {
    int chunk = (n + WIDTH - 1) / WIDTH;
    for (int i = X * chunk; i < min((X + 1) * chunk, n); i++) out[i] += in[i];
}

//! global=37x11 depth=9
//! global=70x8 local=10x4 depth=1
kernel void matrix_product(global float *out, global const float *reals, int depth) {
    float sum = 0;
    for (int k = 0; k < depth; k++) sum += reals[Y * depth + k] * reals[1000 + k * WIDTH + X];
    out[ID] = sum;
}

kernel void accumulates_in_memory(global uint *out, global const uint *in, int depth) {
    for (int k = 0; k < depth; k++) out[ID] += in[Y * depth + k] * in[k * WIDTH + X];
}

kernel void counts_per_axis(global uint *out, global const uint *in) {
    uint trace = 0;
    int row, column;
    for (row = 0; row < Y; row++) trace = fold(trace, in[row * WIDTH + X]);
    for (column = X; in[column] & 3; column++) trace = fold(trace, in[Y]);
    out[ID] = trace + in[row] + in[column];
}

//! global=203
kernel void jumps_into_a_switch_from_three_sides(global uint *out, global const uint *in) {
    uint value = in[X], trace = X;
    int fuel = 6;
    if (value & 1) {
        switch (value % 5) {
        case 0: trace += value;
            again:
        case 1:
            value += in[value % WORDS];
            if (value & 8 && fuel-- > 0) goto again;
            break;
        case 3:
        case 4:
            trace ^= value;
            if (trace & 16 && fuel-- > 0) goto again;
        }
        if (value & 64 && trace & 2 && fuel-- > 0) goto done;
        trace *= 3;
    }
    if (value & 32 && fuel-- > 0) goto again;
done:
    out[X] = fold(trace, value);
}
