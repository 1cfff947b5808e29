/* Merges two sorted arrays: each work-item finds its diagonal by bisection, then emits 11 keys. */
//! global 272768
//! local 128
//! in uint 1700003 ramp 15 15
//! in uint 1300021 ramp 20 20
//! out uint 3000024
//! value int 1700003
//! value int 1300021
#define KEYS 11
kernel void run(global const uint *a, global const uint *b, global uint *merged, int a_count,
                int b_count) {
    int diagonal = get_global_id(0) * KEYS;
    if (diagonal >= a_count + b_count) return;
    int low = max(0, diagonal - b_count), high = min(diagonal, a_count);
    while (low < high) {
        int middle = (low + high) >> 1;
        if (a[middle] <= b[diagonal - 1 - middle])
            low = middle + 1;
        else
            high = middle;
    }
    int i = low, j = diagonal - low;
    for (int k = 0; k < KEYS && diagonal + k < a_count + b_count; k++) {
        bool from_a = j >= b_count || (i < a_count && a[i] <= b[j]);
        merged[diagonal + k] = from_a ? a[i++] : b[j++];
    }
}
