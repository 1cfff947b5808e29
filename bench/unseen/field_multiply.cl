/* Repeated squaring and multiplying modulo 2^256 - 38, on structures of eight 32-bit limbs. */
//! global 20000
//! local 40
//! in uint 160000 random 0 4294967296
//! out uint 160000
//! value int 24
typedef struct {
    uint limb[8];
} Number;
void multiply(Number *r, const Number *a, const Number *b) {
    uint wide[16] = {0};
    for (int i = 0; i < 8; i++) {
        ulong carry = 0;
        for (int j = 0; j < 8; j++) {
            carry += (ulong)a->limb[i] * b->limb[j] + wide[i + j];
            wide[i + j] = (uint)carry;
            carry >>= 32;
        }
        wide[i + 8] = (uint)carry;
    }
    ulong carry = 0;
    for (int i = 0; i < 8; i++) {
        carry += wide[i] + 38ul * wide[i + 8];
        r->limb[i] = (uint)carry;
        carry >>= 32;
    }
    carry *= 38;
    for (int i = 0; i < 8 && carry; i++) {
        carry += r->limb[i];
        r->limb[i] = (uint)carry;
        carry >>= 32;
    }
}
kernel void run(global const Number *in, global Number *out, int steps) {
    Number x = in[get_global_id(0)], y = x;
    for (int i = 0; i < steps; i++) {
        multiply(&y, &y, &y);
        if (i % 3) multiply(&y, &y, &x);
    }
    out[get_global_id(0)] = y;
}
