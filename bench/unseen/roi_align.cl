/* A detector's pooling of regions by bilinear samples, in a grid-stride loop. */
//! global 16384
//! local 256
//! tolerance 1e-3
//! in float 152000 random -1 1
//! in float 212 random 0 24
//! out float 103880
//! value int 103880
//! value int 40
//! value int 50
//! value int 76
//! value int 7
float bilinear(global const float *plane, int height, int width, float y, float x) {
    if (y < -1 || y > height || x < -1 || x > width) return 0;
    y = fmax(y, 0), x = fmax(x, 0);
    int top = (int)y, left = (int)x, bottom, right;
    if (top >= height - 1) {
        bottom = top = height - 1;
        y = top;
    } else
        bottom = top + 1;
    if (left >= width - 1) {
        right = left = width - 1;
        x = left;
    } else
        right = left + 1;
    float ly = y - top, lx = x - left;
    return (1 - ly) * ((1 - lx) * plane[top * width + left] + lx * plane[top * width + right]) +
           ly * ((1 - lx) * plane[bottom * width + left] + lx * plane[bottom * width + right]);
}
kernel void run(global const float *features, global const float *boxes, global float *out,
                int total, int channels, int height, int width, int pooled) {
    for (int index = get_global_id(0); index < total; index += get_global_size(0)) {
        int px = index % pooled, py = index / pooled % pooled,
            c = index / pooled / pooled % channels, n = index / pooled / pooled / channels;
        global const float *box = boxes + 4 * n;
        float bin_w = fmax(box[2], 1) / pooled, bin_h = fmax(box[3], 1) / pooled, sum = 0;
        int grid_w = ceil(bin_w), grid_h = ceil(bin_h);
        for (int iy = 0; iy < grid_h; iy++)
            for (int ix = 0; ix < grid_w; ix++)
                sum += bilinear(features + c * height * width, height, width,
                                box[1] + (py + (iy + 0.5f) / grid_h) * bin_h,
                                2 * box[0] + (px + (ix + 0.5f) / grid_w) * bin_w);
        out[index] = sum / (grid_w * grid_h);
    }
}
