/* Metropolis updates of one colour of a lattice of byte spins, with Philox random numbers. */
//! global 1001 2002
//! in uchar 2004002 random 0 2
//! in uchar 2004002 random 0 2
//! out uchar 2004002
//! value float 0.44
//! value uint 12345
//! tolerance 1e-6
uint4 philox(uint4 c, uint2 key) {
    for (int round = 0; round < 10; round++) {
        c = (uint4)(mul_hi(0xCD9E8D57u, c.z) ^ c.y ^ key.x, 0xCD9E8D57u * c.z,
                    mul_hi(0xD2511F53u, c.x) ^ c.w ^ key.y, 0xD2511F53u * c.x);
        key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
    }
    return c;
}
kernel void run(global const char *black, global const char *white, global char *next, float beta,
                uint seed) {
    int j = get_global_id(0), i = get_global_id(1), nx = get_global_size(0),
        ny = get_global_size(1);
    int up = i ? i - 1 : ny - 1, down = (i + 1) % ny;
    int side = i % 2 ? (j + 1 < nx ? j + 1 : 0) : (j ? j - 1 : nx - 1);
    char around =
        2 * (white[up * nx + j] + white[down * nx + j] + white[i * nx + j] + white[i * nx + side]) -
        4;
    char spin = 2 * black[i * nx + j] - 1;
    float chance = philox((uint4)(j, i, 0, 0), (uint2)(seed, 1)).x * 0x1p-32f;
    next[i * nx + j] = chance < exp(-2 * beta * around * spin) ? spin < 0 : spin > 0;
}
