/* An optimiser's step on ten million weights: bfloat16 gradients in, half-precision copies out. */
//! global 65536
//! local 512
//! in float 10000019 random -1 1
//! in uint 5000010 random 0 4294967296
//! in float 20000038 random 0.001 0.1
//! out float 10000019
//! out uchar 20000038
//! value uint 10000019
//! value int 17
//! tolerance 1e-5
kernel void run(global const float *weights, global const ushort *gradients, global float2 *moments,
                global float *updated, global half *copy, uint count, int step) {
    float first_bias = 1 - pown(0.9f, step), second_bias = 1 - pown(0.999f, step);
    for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) {
        float g = as_float((uint)(gradients[i] & 0x83ff | 0x3c00) << 16);
        if (!isfinite(g)) continue;
        g = clamp(g, -1.0f, 1.0f);
        float2 m = moments[i];
        m.x = mix(g, m.x, 0.9f);
        m.y = mix(g * g, m.y, 0.999f);
        moments[i] = m;
        updated[i] = weights[i] - 0.001f * (m.x / first_bias / (sqrt(m.y / second_bias) + 1e-8f) +
                                            0.01f * weights[i]);
        vstore_half_rte(weights[i], i, copy);
    }
}
