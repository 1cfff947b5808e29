/* Products of 16-bit polynomials modulo x^701 - 1 and 8192, with both factors in local memory. */
//! global 704 48
//! local 64 1
//! in uint 16824 random 0 4294967296
//! in uint 16824 random 0 4294967296
//! out uint 16824
#define DEGREE 701
#define MODULUS 8192
kernel void run(global const ushort *left, global const ushort *right, global ushort *product) {
    local ushort a[DEGREE], b[DEGREE];
    int k = get_global_id(0), base = get_global_id(1) * DEGREE;
    for (int i = get_local_id(0); i < DEGREE; i += get_local_size(0)) {
        a[i] = left[base + i] % MODULUS;
        b[i] = right[base + i] % MODULUS;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (k >= DEGREE) return;
    ushort sum = 0;
    for (int i = 0; i < DEGREE; i++) {
        int j = k - i;
        if (j < 0) j += DEGREE;
        sum += a[i] * b[j];
    }
    product[base + k] = sum % MODULUS;
}
