/* SipHash-2-4 of 32-byte records under one key. */
//! global 500009
//! in uint 4000072 random 0 4294967296
//! in uint 4 random 0 4294967296
//! out uint 1000018
//! value int 4
#define SIP_ROUND                   \
    do {                            \
        v0 += v1;                   \
        v1 = rotate(v1, 13UL) ^ v0; \
        v0 = rotate(v0, 32UL);      \
        v2 += v3;                   \
        v3 = rotate(v3, 16UL) ^ v2; \
        v0 += v3;                   \
        v3 = rotate(v3, 21UL) ^ v0; \
        v2 += v1;                   \
        v1 = rotate(v1, 17UL) ^ v2; \
        v2 = rotate(v2, 32UL);      \
    } while (0)

kernel void run(global const ulong *records, constant ulong *key, global ulong *hashes, int words) {
    size_t id = get_global_id(0);
    ulong v0 = key[0] ^ 0x736f6d6570736575UL, v1 = key[1] ^ 0x646f72616e646f6dUL;
    ulong v2 = key[0] ^ 0x6c7967656e657261UL, v3 = key[1] ^ 0x7465646279746573UL;
    for (int i = 0; i <= words; i++) {
        ulong word = i < words ? records[id * words + i] : (ulong)(8 * words) << 56;
        v3 ^= word;
        SIP_ROUND;
        SIP_ROUND;
        v0 ^= word;
    }
    v2 ^= 0xff;
    for (int i = 0; i < 4; i++) SIP_ROUND;
    hashes[id] = v0 ^ v1 ^ v2 ^ v3;
}
