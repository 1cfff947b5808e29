/* Encrypts 512-byte sectors with XTEA in cipher-block-chaining mode. */
//! global 6000
//! local 50
//! in uint 768000 random 0 4294967296
//! in uint 4 random 0 4294967296
//! out uint 768000
//! value int 64
uint2 encrypt(uint2 block, constant uint *key) {
    uint sum = 0;
    for (int cycle = 0; cycle < 32; cycle++) {
        block.x += ((block.y << 4 ^ block.y >> 5) + block.y) ^ (sum + key[sum & 3]);
        sum += 0x9e3779b9u;
        block.y += ((block.x << 4 ^ block.x >> 5) + block.x) ^ (sum + key[sum >> 11 & 3]);
    }
    return block;
}

kernel void run(global const uint2 *plain, constant uint *key, global uint2 *cipher, int blocks) {
    uint sector = get_global_id(0);
    uint2 chain = encrypt((uint2)(sector, 0), key);
    for (int i = 0; i < blocks; i++) {
        chain = encrypt(plain[sector * blocks + i] ^ chain, key);
        cipher[sector * blocks + i] = chain;
    }
}
