/* Denoises a small grey image by comparing 3x3 patches over an 11x11 window. */
//! global 264 192
//! local 12 12
//! in float 48507 random 0 1
//! out float 48507
//! value int 259
//! value int 187
//! value int 5
//! value float 1.7
//! tolerance 1e-4
#define AT(x, y) image[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)]
kernel void run(global const float *image, global float *out, int width, int height, int window,
                float sharpness) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    float sum = 0, weights = 0;
    for (int dy = -window; dy <= window; dy++)
        for (int dx = -window; dx <= window; dx++) {
            float distance = 0;
            for (int py = -1; py <= 1; py++)
                for (int px = -1; px <= 1; px++) {
                    float d = AT(x + px, y + py) - AT(x + dx + px, y + dy + py);
                    distance += d * d;
                }
            float weight = native_exp(-distance * sharpness);
            sum += weight * AT(x + dx, y + dy);
            weights += weight;
        }
    out[y * width + x] = sum / weights;
}
