/* Arguments that overlap. Each kernel runs on distinct buffers first, and the code that was tuned
 * for those must not be used again. */
#include "common.h"

/* Where `shifted` starts in `out`. */
#define SHIFT 256

//! global=203 other=in
//! global=203 other=out
kernel void same_buffer_twice(global uint *out, global const uint *other) {
    uint before = other[X];
    out[X] = before + 1;
    out[X + 1000] = other[X] * 3;
}

kernel void bytes_alias_words(global uint *out, global const uchar *other) {
    out[X] = 0x01020304;
    out[X + 1000] = other[4 * X + (X & 3)];
    out[X] = 5;
}

kernel void running_sum(global uint *out, global const uint *other) {
    for (int i = X * 8 + 1; i < X * 8 + 8; i++) out[i] = other[i - 1] + other[i];
}

kernel void components_depend_on_each_other(global uint4 *out, global const uint4 *other) {
    out[X].x = other[X].w;
    out[X].y = other[X].x + 1;
    out[X].z = other[X].y + 1;
}

//! global=203 other=in
//! global=203 other=shifted
kernel void load_in_a_loop_sees_stores(global uint *out, global const uint *other, int n) {
    for (int i = 0; i < n % 16; i++) out[X + SHIFT] += other[X] >> 3;
}

//! global=19x9 other=in
//! global=19x9 other=out
kernel void rows_update_in_place(global uint *out, global const uint *other, int n) {
    for (int i = 0; i < n % 4 + 2; i++) out[ID] = fold(other[ID], other[1000 + Y]);
}
