/* Ten rounds of table look-ups on 16-byte blocks, in the manner of AES. */
//! global 100003 | 4000037
//! in uint 400012 random 0 4294967295 | 16000148
//! in uint 256 random 0 4294967295
//! in uint 40 random 0 4294967295
//! out uint 400012 | 16000148
uint column(constant uint *table, uint4 state) {
    return table[state.x >> 24] ^ rotate(table[state.y >> 16 & 255], 24u) ^
           rotate(table[state.z >> 8 & 255], 16u) ^ rotate(table[state.w & 255], 8u);
}

kernel void run(global const uint4 *plain, constant uint *table, constant uint4 *keys,
                global uint4 *cipher) {
    uint4 s = plain[get_global_id(0)];
    for (int round = 0; round < 10; round++)
        s = keys[round] ^ (uint4)(column(table, s), column(table, s.yzwx), column(table, s.zwxy),
                                  column(table, s.wxyz));
    cipher[get_global_id(0)] = s;
}
