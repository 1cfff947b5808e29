/* A binarised layer: xnor and popcount over 64-bit words, in tiles of 12 by 12. */
//! global 600 420
//! local 12 12
//! in uchar 161280 random 0 256
//! in uchar 230400 random 0 256
//! out uchar 504000
//! value int 48
#define TILE 12
kernel void run(global const ulong *a, global const ulong *b, global short *c, int words) {
    local ulong left[TILE][TILE], right[TILE][TILE];
    int tx = get_local_id(0), ty = get_local_id(1), column = get_global_id(0),
        row = get_global_id(1), n = get_global_size(0), same = 0;
    for (int k0 = 0; k0 < words; k0 += TILE) {
        left[ty][tx] = a[row * words + k0 + tx];
        right[ty][tx] = b[(k0 + ty) * n + column];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) same += popcount(~(left[ty][k] ^ right[k][tx]));
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    c[row * n + column] = 2 * same - 64 * words;
}
