/* The four nearest 256-bit descriptors by Hamming distance, kept sorted in a private array. */
//! global 1505
//! local 5
//! in uint 12040 random 0 4294967295
//! in uint 12000 random 0 4294967295
//! out int 6020
//! value int 1500
kernel void run(global const ulong4 *queries, global const ulong4 *train, global int *nearest,
                int count) {
    int q = get_global_id(0), best[4] = {INT_MAX, INT_MAX, INT_MAX, INT_MAX};
    ulong4 query = queries[q];
    for (int i = 0; i < count; i++) {
        ulong4 bits = popcount(query ^ train[i]);
        int key = (int)(bits.x + bits.y + bits.z + bits.w) << 16 | i;
        if (key < best[3]) {
            int place = 3;
            for (; place > 0 && best[place - 1] > key; place--) best[place] = best[place - 1];
            best[place] = key;
        }
    }
    for (int k = 0; k < 4; k++) nearest[4 * q + k] = best[k];
}
