/* Replaces the green parts of a picture by a background, with a soft matte and spill removal. */
//! global 960 540
//! local 8 4
//! tolerance 1e-3
//! image 960 540
//! image 960 540
//! out float 2073600
//! value float 0.12
//! value float 0.3
constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

float2 chroma(float3 rgb) {
    return (float2)(dot(rgb, (float3)(-0.169f, -0.331f, 0.5f)),
                    dot(rgb, (float3)(0.5f, -0.419f, -0.081f)));
}

kernel void run(read_only image2d_t foreground, read_only image2d_t background, global float4 *out,
                float inner, float outer) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 colour = read_imagef(foreground, nearest, at);
    float gap = distance(chroma(colour.xyz), chroma((float3)(0.1f, 0.8f, 0.2f)));
    float matte = smoothstep(inner, outer, gap);
    if (matte < 1.0f) {
        colour.y = fmin(colour.y, 0.5f * (colour.x + colour.z));
        colour = mix(read_imagef(background, nearest, at), colour, matte);
    }
    out[at.y * get_image_width(foreground) + at.x] = colour;
}
