/* Encrypts a buffer with Speck-128 in counter mode. */
//! global 1200000
//! local 160
//! in uint 4800000 random 0 4294967296
//! in uint 64 random 0 4294967296
//! out uint 4800000
//! value uint 77123
kernel void run(global const ulong2 *plain, constant ulong *round_keys, global ulong2 *cipher,
                uint nonce) {
    size_t block = get_global_id(0);
    ulong x = nonce, y = block;
    for (int i = 0; i < 32; i++) {
        x = ((x >> 8 | x << 56) + y) ^ round_keys[i];
        y = (y << 3 | y >> 61) ^ x;
    }
    cipher[block] = plain[block] ^ (ulong2)(y, x);
}
