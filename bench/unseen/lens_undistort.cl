/* Removes radial and tangential lens distortion from a camera image, and turns it grey. */
//! global 963 541
//! tolerance 2e-2
//! image 963 541
//! out float 520983
//! value float 700
//! value float -0.21
//! value float 0.05
//! value float 0.002
constant sampler_t linear = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

kernel void run(read_only image2d_t frame, global float *grey, float focal, float k1, float k2,
                float tangential) {
    int x = get_global_id(0), y = get_global_id(1);
    float2 centre = 0.5f * convert_float2(get_image_dim(frame));
    float2 p = ((float2)(x + 0.5f, y + 0.5f) - centre) / focal;
    float r2 = dot(p, p);
    float2 bent =
        p * (1 + r2 * (k1 + r2 * k2)) + tangential * (float2)(2 * p.x * p.y, r2 + 2 * p.y * p.y);
    float4 colour = read_imagef(frame, linear, bent * focal + centre);
    grey[y * get_image_width(frame) + x] = dot(colour.xyz, (float3)(0.299f, 0.587f, 0.114f));
}
