/* The Keccak permutation on 25 64-bit lanes, in the compact form with tables of rotations. */
//! global 120064
//! local 64
//! in uint 960000 random 0 4294967296
//! in uint 48 random 0 4294967296
//! out uint 960000
//! value uint 120000
constant int rotations[24] = {1,  3,  6,  10, 15, 21, 28, 36, 45, 55, 2,  14,
                              27, 41, 56, 8,  25, 43, 62, 18, 39, 61, 20, 44};
constant int lanes[24] = {10, 7,  11, 17, 18, 3, 5,  16, 8,  21, 24, 4,
                          15, 23, 19, 13, 12, 2, 20, 14, 22, 9,  6,  1};
kernel void run(global const ulong *in, constant ulong *round_constants, global ulong *out,
                uint count) {
    uint id = get_global_id(0);
    if (id >= count) return;
    ulong s[25], c[5];
    for (int i = 0; i < 25; i++) s[i] = i < 4 ? in[id * 4 + i] : 0;
    s[4] = 1;
    s[16] = 1ul << 63;
    for (int round = 0; round < 24; round++) {
        for (int i = 0; i < 5; i++) c[i] = s[i] ^ s[i + 5] ^ s[i + 10] ^ s[i + 15] ^ s[i + 20];
        for (int i = 0; i < 5; i++) {
            ulong t = c[(i + 4) % 5] ^ rotate(c[(i + 1) % 5], 1ul);
            for (int j = 0; j < 25; j += 5) s[j + i] ^= t;
        }
        ulong t = s[1];
        for (int i = 0; i < 24; i++) {
            ulong next = s[lanes[i]];
            s[lanes[i]] = rotate(t, (ulong)rotations[i]);
            t = next;
        }
        for (int j = 0; j < 25; j += 5) {
            for (int i = 0; i < 5; i++) c[i] = s[j + i];
            for (int i = 0; i < 5; i++) s[j + i] ^= ~c[(i + 1) % 5] & c[(i + 2) % 5];
        }
        s[0] ^= round_constants[round];
    }
    for (int i = 0; i < 4; i++) out[id * 4 + i] = s[i];
}
