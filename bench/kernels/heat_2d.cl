/* Five-point stencil whose neighbours are clamped at the border. */
//! global 2048 1024 | 4096 4096
//! local 16 16
//! tolerance 1e-5
//! in float 2097152 random 0 1 | 16777216
//! out float 2097152 | 16777216
//! value int 2048 | 4096
//! value int 1024 | 4096
kernel void run(global const float *in, global float *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1);
    int left = max(x - 1, 0), right = min(x + 1, w - 1), up = max(y - 1, 0),
        down = min(y + 1, h - 1);
    float centre = in[y * w + x];
    out[y * w + x] = centre + 0.2f * (in[y * w + left] + in[y * w + right] + in[up * w + x] +
                                      in[down * w + x] - 4 * centre);
}
