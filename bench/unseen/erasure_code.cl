/* Four Reed-Solomon parity shards from ten data shards, on uchar16 in GF(256). */
//! global 40064
//! local 128
//! in uchar 6400160 random 0 256
//! in uchar 40 random 1 256
//! out uchar 2560064
//! value int 40001
//! value int 10
uchar16 times_two(uchar16 x) {
    return (x + x) ^ (as_uchar16(as_char16(x) < (char)0) & (uchar)0x1d);
}
kernel void run(global const uchar16 *data, constant uchar *matrix, global uchar16 *parity,
                int length, int shards) {
    int i = get_global_id(0);
    if (i >= length) return;
    uchar16 sums[4] = {(uchar16)0, (uchar16)0, (uchar16)0, (uchar16)0};
    for (int s = 0; s < shards; s++) {
        uchar16 x = data[s * length + i];
        for (int bit = 0; bit < 8; bit++, x = times_two(x))
            for (int p = 0; p < 4; p++)
                if (matrix[p * shards + s] >> bit & 1) sums[p] ^= x;
    }
    for (int p = 0; p < 4; p++) parity[p * length + i] = sums[p];
}
