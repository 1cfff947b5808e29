/* Steps each view ray down a repeating height map until it meets the surface, and shades it. */
//! global 400 300
//! local 8 4
//! tolerance 2e-2
//! image 128 128
//! image 512 512
//! out float 480000
//! value int 24
constant sampler_t nearest = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

kernel void run(read_only image2d_t relief, read_only image2d_t albedo, global float4 *out,
                int layers) {
    int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
    float2 uv = (float2)(x + 0.53f, y + 0.53f) / 256;
    float2 shift = (float2)(x - width / 2, y - 400) / 65536;
    int layer = 0;
    while (layer < layers && read_imagef(relief, nearest, uv).w * layers > layer + 0.01f) {
        uv += shift;
        layer++;
    }
    out[y * width + x] = read_imagef(albedo, linear, uv) * (1 - 0.5f * layer / layers);
}
