/* 64-bit integer arithmetic: Montgomery powers with a different exponent in each work-item. */
//! global 30000 | 600000
//! local 3
//! in uint 60000 random 0 4294967295 | 1200000
//! out uint 60000 | 1200000
#define MODULUS 0x1fffffffffffffffUL
#define NEGATED_INVERSE 0x2000000000000001UL
ulong multiply(ulong a, ulong b) {
    ulong low = a * b, result = mul_hi(a, b) + mul_hi(low * NEGATED_INVERSE, MODULUS) + (low != 0);
    return result >= MODULUS ? result - MODULUS : result;
}

kernel void run(global const ulong *exponents, global ulong *powers) {
    size_t i = get_global_id(0);
    ulong base = i + 2, power = 8;
    for (ulong exponent = exponents[i]; exponent; exponent >>= 1) {
        if (exponent & 1) power = multiply(power, base);
        base = multiply(base, base);
    }
    powers[i] = power;
}
