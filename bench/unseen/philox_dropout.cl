/* Dropout with a residual connection; Philox-4x32 draws four decisions for each work-item. */
//! global 625000
//! in float 2500000 random -1 1
//! in float 2500000 random -1 1
//! out float 2500000
//! value uint 20240607
//! value uint 2147483648
//! value float 2
uint4 philox(uint4 counter, uint2 key) {
    for (int i = 0; i < 10; i++) {
        uint high0 = mul_hi(0xd2511f53u, counter.x), low0 = 0xd2511f53u * counter.x;
        uint high1 = mul_hi(0xcd9e8d57u, counter.z), low1 = 0xcd9e8d57u * counter.z;
        counter = (uint4)(high1 ^ counter.y ^ key.x, low1, high0 ^ counter.w ^ key.y, low0);
        key += (uint2)(0x9e3779b9u, 0xbb67ae85u);
    }
    return counter;
}

kernel void run(global const float4 *x, global const float4 *residual, global float4 *y, uint seed,
                uint keep_below, float scale) {
    uint id = get_global_id(0);
    uint4 draw = philox((uint4)(id, 0, 0, 0), (uint2)(seed, 0));
    y[id] = residual[id] + select((float4)0, x[id] * scale, draw < keep_below);
}
