/* Arguments that overlap: `same` is `out` again, and `shifted` starts 256 words into it. */
#include "common.h"

#define SHIFT 256

//! global=203
kernel void same_buffer_twice(global uint *out, global const uint *same) {
    uint before = same[X];
    out[X] = before + 1;
    out[X + 1000] = same[X] * 3;
}

kernel void sub_buffer(global uint *out, global uint *shifted) {
    shifted[X] = X;
    out[X + SHIFT] += 5;
    out[X + 1000] = shifted[X];
}

kernel void load_in_a_loop_sees_stores(global uint *out, global const uint *shifted, int n) {
    for (int i = 0; i < n % 16; i++) out[X + SHIFT] += shifted[X] >> 3;
}

kernel void bytes_alias_words(global uint *out, global uchar *same) {
    out[X] = 0x01020304;
    same[4 * X + (X & 3)] = 0xff;
    out[X] += 1;
}

kernel void running_sum_in_place(global uint *out) {
    global uint *row = out + X * 8;
    for (int i = 1; i < 8; i++) row[i] += row[i - 1];
}

//! global=19x9
kernel void rows_update_in_place(global uint *out, global const uint *same, int n) {
    for (int i = 0; i < n % 4 + 2; i++) out[ID] = fold(same[ID], same[1000 + Y]);
}
