/* The SHA-1 compression function on one word per work-item: a private array and rotations. */
//! global 1048576 | 8388608
//! local 64
//! in uint 1048576 random 0 4294967295 | 8388608
//! out uint 1048576 | 8388608
kernel void run(global const uint *seeds, global uint *digests) {
    uint w[16];
    w[0] = seeds[get_global_id(0)];
    for (int i = 1; i < 16; i++) w[i] = w[i - 1] * 1664525u + i;
    uint a = 0x67452301, b = 0xEFCDAB89, c = 0x98BADCFE, d = 0x10325476, e = 0xC3D2E1F0;
    for (int i = 0; i < 80; i++) {
        if (i >= 16)
            w[i & 15] =
                rotate(w[(i - 3) & 15] ^ w[(i - 8) & 15] ^ w[(i - 14) & 15] ^ w[i & 15], 1u);
        uint f = i < 20   ? bitselect(d, c, b) + 0x5A827999
                 : i < 40 ? (b ^ c ^ d) + 0x6ED9EBA1
                 : i < 60 ? bitselect(b, c, b ^ d) + 0x8F1BBCDC
                          : (b ^ c ^ d) + 0xCA62C1D6;
        uint t = rotate(a, 5u) + f + e + w[i & 15];
        e = d, d = c, c = rotate(b, 30u), b = a, a = t;
    }
    digests[get_global_id(0)] = a ^ b ^ c ^ d ^ e;
}
