/* Probes an open-addressed table for the rows that pass a filter, with 64-bit hashes and sums. */
//! global 1500160
//! local 320
//! in uint 1500007 random 0 12
//! in int 1500007 random 0 2500
//! in uint 1048576 random 0 6
//! out uint 3000014
//! value int 1500007
//! value uint 524287
kernel void run(global const uint *keys, global const int *dates, global const uint2 *table,
                global long *revenue, int rows, uint mask) {
    int row = get_global_id(0);
    if (row >= rows || dates[row] < 300 || dates[row] > 1900) return;
    ulong h = upsample(keys[row], (uint)row) * 0xff51afd7ed558ccdul;
    h = (h ^ h >> 33) * 0xc4ceb9fe1a85ec53ul;
    uint slot = h >> 33 & mask;
    long found = -1;
    for (;;) {
        uint2 entry = table[slot];
        if (entry.x == 0) break;
        if (entry.x == keys[row]) {
            found = (long)entry.y * dates[row] * 1000003 / 100;
            break;
        }
        slot = (slot + 1) & mask;
    }
    revenue[row] = found;
}
