/* Mixes 128-byte blocks with Argon2's multiplying round, on rows held as ulong4. */
//! global 20010
//! local 30
//! in uint 640320 random 0 4294967296
//! out uint 640320
//! value int 24
ulong4 multiply_add(ulong4 a, ulong4 b) {
    return a + b + 2 * (a & 0xffffffffUL) * (b & 0xffffffffUL);
}

void mix_rows(ulong4 *a, ulong4 *b, ulong4 *c, ulong4 *d) {
    *a = multiply_add(*a, *b);
    *d = rotate(*d ^ *a, (ulong4)32);
    *c = multiply_add(*c, *d);
    *b = rotate(*b ^ *c, (ulong4)40);
    *a = multiply_add(*a, *b);
    *d = rotate(*d ^ *a, (ulong4)48);
    *c = multiply_add(*c, *d);
    *b = rotate(*b ^ *c, (ulong4)1);
}

kernel void run(global const ulong16 *blocks, global ulong16 *mixed, int rounds) {
    ulong16 block = blocks[get_global_id(0)];
    ulong4 a = block.lo.lo, b = block.lo.hi, c = block.hi.lo, d = block.hi.hi;
    for (int i = 0; i < rounds; i++) {
        mix_rows(&a, &b, &c, &d);
        b = b.yzwx;
        c = c.zwxy;
        d = d.wxyz;
        mix_rows(&a, &b, &c, &d);
        b = b.wxyz;
        c = c.zwxy;
        d = d.yzwx;
    }
    mixed[get_global_id(0)] = block ^ (ulong16)(a, b, c, d);
}
