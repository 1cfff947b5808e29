/* An edge-preserving 5x5 blur of RGBA bytes, in groups of 10x6. */
//! global 400 300 | 2400 1800
//! local 10 6
//! tolerance 1e-3
//! in uchar 480000 random 0 256 | 17280000
//! out float 480000 | 17280000
//! value int 2
//! value float 0.3
kernel void run(global const uchar4 *image, global float4 *result, int radius, float sigma) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    int2 size = (int2)(get_global_size(0), get_global_size(1));
    float4 centre = convert_float4(image[at.y * size.x + at.x]) / 255, sum = 0;
    float total = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            int2 near = clamp(at + (int2)(dx, dy), (int2)0, size - 1);
            float4 pixel = convert_float4(image[near.y * size.x + near.x]) / 255,
                   delta = pixel - centre;
            float weight =
                exp(-0.125f * (dx * dx + dy * dy) - dot(delta, delta) / (2 * sigma * sigma));
            sum += weight * pixel;
            total += weight;
        }
    }
    result[at.y * size.x + at.x] = sum / total;
}
