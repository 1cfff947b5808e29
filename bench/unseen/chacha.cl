/* The ChaCha20 stream cipher, one 64-byte block to a work-item. */
//! global 120000
//! local 96
//! in uint 16 random 0 4294967295
//! in uint 1920000 random 0 4294967295
//! out uint 1920000
#define STEP(a, b, d, n) x[a] += x[b], x[d] = rotate(x[d] ^ x[a], n##u)
#define QUARTER(a, b, c, d) STEP(a, b, d, 16), STEP(c, d, b, 12), STEP(a, b, d, 8), STEP(c, d, b, 7)
kernel void run(constant uint *state, global const uint *plain, global uint *cipher) {
    uint block = get_global_id(0), x[16];
    for (int i = 0; i < 16; i++) x[i] = state[i];
    x[12] += block;
    for (int round = 0; round < 10; round++) {
        QUARTER(0, 4, 8, 12);
        QUARTER(1, 5, 9, 13);
        QUARTER(2, 6, 10, 14);
        QUARTER(3, 7, 11, 15);
        QUARTER(0, 5, 10, 15);
        QUARTER(1, 6, 11, 12);
        QUARTER(2, 7, 8, 13);
        QUARTER(3, 4, 9, 14);
    }
    x[12] += block;
    for (int i = 0; i < 16; i++) cipher[block * 16 + i] = plain[block * 16 + i] ^ (x[i] + state[i]);
}
