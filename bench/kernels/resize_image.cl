/* Bilinear enlargement through a sampler. */
//! global 1280 720
//! tolerance 2e-2
//! image 854 480
//! out float 3686400
constant sampler_t linear =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void run(read_only image2d_t in, global float4 *out) {
    int x = get_global_id(0), y = get_global_id(1);
    out[y * 1280 + x] = read_imagef(in, linear, (float2)((x + 0.5f) / 1280, (y + 0.5f) / 720));
}
