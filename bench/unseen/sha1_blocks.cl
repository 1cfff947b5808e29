/* The SHA-1 compression of many messages of four blocks each. */
//! global 98304
//! local 128
//! in uint 6291456 random 0 4294967296
//! out uint 491520
//! value int 4
uint big_endian(uint word) { return as_uint(as_uchar4(word).wzyx); }

kernel void run(global const uint *messages, global uint *digests, int blocks) {
    int id = get_global_id(0);
    uint state[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    for (int block = 0; block < blocks; block++) {
        uint w[16], a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
        for (int i = 0; i < 16; i++) w[i] = big_endian(messages[(id * blocks + block) * 16 + i]);
#pragma unroll
        for (int i = 0; i < 80; i++) {
            if (i >= 16)
                w[i & 15] =
                    rotate(w[(i - 3) & 15] ^ w[(i - 8) & 15] ^ w[(i - 14) & 15] ^ w[i & 15], 1u);
            uint f;
            if (i < 20)
                f = bitselect(d, c, b) + 0x5a827999;
            else if (i < 40)
                f = (b ^ c ^ d) + 0x6ed9eba1;
            else if (i < 60)
                f = bitselect(b, c, b ^ d) + 0x8f1bbcdc;
            else
                f = (b ^ c ^ d) + 0xca62c1d6;
            uint next = rotate(a, 5u) + f + e + w[i & 15];
            e = d;
            d = c;
            c = rotate(b, 30u);
            b = a;
            a = next;
        }
        state[0] += a;
        state[1] += b;
        state[2] += c;
        state[3] += d;
        state[4] += e;
    }
    for (int i = 0; i < 5; i++) digests[id * 5 + i] = state[i];
}
