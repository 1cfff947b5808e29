/* Reads an image, adjusts it in HSV with a gamma curve, and writes floats. */
//! global 1024 768
//! local 16 16
//! tolerance 2e-3
//! image 1024 768
//! out float 3145728
//! value float 0.4545
constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
kernel void run(read_only image2d_t image, global float4 *result, float gamma) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 p = read_imagef(image, nearest, at);
    float most = fmax(p.x, fmax(p.y, p.z)), range = most - fmin(p.x, fmin(p.y, p.z)) + 1e-6f, hue;
    if (most == p.x)
        hue = (p.y - p.z) / range + 6;
    else if (most == p.y)
        hue = (p.z - p.x) / range + 2;
    else
        hue = (p.x - p.y) / range + 4;
    hue = fmod(hue + 0.5f, 6);
    float v = pow(most, gamma), s = range / (most + 1e-6f), f = hue - (int)hue;
    float a = v * (1 - s), b = v * (1 - s * f), c = v * (1 - s * (1 - f));
    switch ((int)hue) {
    case 0: p.xyz = (float3)(v, c, a); break;
    case 1: p.xyz = (float3)(b, v, a); break;
    case 2: p.xyz = (float3)(a, v, c); break;
    case 3: p.xyz = (float3)(a, b, v); break;
    case 4: p.xyz = (float3)(c, a, v); break;
    default: p.xyz = (float3)(v, a, b);
    }
    result[at.y * get_image_width(image) + at.x] = p;
}
