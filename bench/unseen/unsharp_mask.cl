/* Sharpens an RGBA picture by adding its difference from a 5 by 5 binomial blur. */
//! global 1024 688
//! local 16 16
//! in uchar 2785900 random 0 256
//! out uchar 2785900
//! value int 1021
//! value int 682
//! value float 1.5
constant float taps[5] = {0.0625f, 0.25f, 0.375f, 0.25f, 0.0625f};

kernel void run(global const uchar4 *in, global uchar4 *out, int width, int height, float amount) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    float4 blurred = 0, centre = convert_float4(in[y * width + x]);
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++) {
            int at = clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1);
            blurred += taps[dy + 2] * taps[dx + 2] * convert_float4(in[at]);
        }
    out[y * width + x] = convert_uchar4_sat_rte(centre + amount * (centre - blurred));
}
