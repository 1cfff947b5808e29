/* Sorts segments of uneven length, one to a work-item, by quicksort with an explicit stack. */
//! global 2496
//! local 32
//! in float 160000 random -1000 1000
//! in int 2497 ramp 64 60
//! out float 160000
kernel void run(global const float *keys, global const int *starts, global float *sorted) {
    int first = starts[get_global_id(0)], last = starts[get_global_id(0) + 1] - 1, top = 0;
    for (int i = first; i <= last; i++) sorted[i] = keys[i];
    int2 pending[16];
    pending[top++] = (int2)(first, last);
    while (top) {
        int2 range = pending[--top];
        while (range.x < range.y) {
            float pivot = sorted[(range.x + range.y) / 2];
            int i = range.x, j = range.y;
            while (i <= j) {
                while (sorted[i] < pivot) i++;
                while (sorted[j] > pivot) j--;
                if (i > j) break;
                float held = sorted[i];
                sorted[i++] = sorted[j];
                sorted[j--] = held;
            }
            if (j - range.x < range.y - i) {
                pending[top++] = (int2)(i, range.y);
                range.y = j;
            } else {
                pending[top++] = (int2)(range.x, j);
                range.x = i;
            }
        }
    }
}
