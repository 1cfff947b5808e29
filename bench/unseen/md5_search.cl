/* Hashes a run of candidate passwords with MD5 and keeps the smallest digest word of each run. */
//! global 100032
//! local 96
//! out uint 100000
//! value int 100000
//! value int 7
//! value int 26
#define F(x, y, z) bitselect(z, y, x)
#define G(x, y, z) bitselect(y, x, z)
#define H(x, y, z) ((x) ^ (y) ^ (z))
#define I(x, y, z) ((y) ^ ((x) | ~(z)))
#define STEP(f, a, b, c, d, w, k, s) a = b + rotate(a + f(b, c, d) + (w) + (k), (uint)(s))
#define FOUR(f, i, g0, g1, g2, g3, s0, s1, s2, s3)                \
    STEP(f, a, b, c, d, w[(g0) & 15], 0xd76aa478u * (i + 1), s0); \
    STEP(f, d, a, b, c, w[(g1) & 15], 0xe8c7b756u * (i + 2), s1); \
    STEP(f, c, d, a, b, w[(g2) & 15], 0x242070dbu * (i + 3), s2); \
    STEP(f, b, c, d, a, w[(g3) & 15], 0xc1bdceeeu * (i + 4), s3)
kernel void run(global uint *best, int runs, int length, int letters) {
    int id = get_global_id(0);
    if (id >= runs) return;
    union {
        uchar bytes[8];
        uint words[2];
    } key = {{0}};
    for (int i = 1, rest = id; i < length; i++, rest /= letters)
        key.bytes[i] = 'a' + rest % letters;
    key.bytes[length] = 0x80;
    uint smallest = ~0u;
    for (int j = 0; j < letters; j++) {
        key.bytes[0] = 'a' + j;
        uint w[16] = {key.words[0], key.words[1]};
        w[14] = length * 8;
        uint a = 0x67452301, b = 0xefcdab89, c = 0x98badcfe, d = 0x10325476;
#pragma unroll
        for (int i = 0; i < 16; i += 4) {
            FOUR(F, i, i, i + 1, i + 2, i + 3, 7, 12, 17, 22);
        }
#pragma unroll
        for (int i = 16; i < 32; i += 4) {
            FOUR(G, i, 5 * i + 1, 5 * i + 6, 5 * i + 11, 5 * i, 5, 9, 14, 20);
        }
#pragma unroll
        for (int i = 32; i < 48; i += 4) {
            FOUR(H, i, 3 * i + 5, 3 * i + 8, 3 * i + 11, 3 * i + 14, 4, 11, 16, 23);
        }
#pragma unroll
        for (int i = 48; i < 64; i += 4) {
            FOUR(I, i, 7 * i, 7 * i + 7, 7 * i + 14, 7 * i + 5, 6, 10, 15, 21);
        }
        smallest = min(smallest, a ^ b ^ c ^ d);
    }
    best[id] = smallest;
}
