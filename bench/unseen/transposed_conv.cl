/* A strided transposed convolution with bias and leaky ReLU, as in an image generator. */
//! global 56 56 24
//! tolerance 1e-3
//! in float 25088 random -1 1
//! in float 12288 random -0.3 0.3
//! in float 24 random -0.1 0.1
//! out float 75264
//! value int 32
//! value int 28
//! value int 2
#define K 4
kernel void run(global const float *in, global const float *weights, global const float *bias,
                global float *out, int channels, int side, int stride) {
    int x = get_global_id(0), y = get_global_id(1), filter = get_global_id(2),
        out_side = side * stride;
    float sum = bias[filter];
    for (int ky = 0; ky < K; ky++) {
        int sy = y + 1 - ky;
        if (sy < 0 || sy % stride || sy / stride >= side) continue;
        for (int kx = 0; kx < K; kx++) {
            int sx = x + 1 - kx;
            if (sx < 0 || sx % stride || sx / stride >= side) continue;
            for (int c = 0; c < channels; c++)
                sum += in[(c * side + sy / stride) * side + sx / stride] *
                       weights[((filter * channels + c) * K + ky) * K + kx];
        }
    }
    out[(filter * out_side + y) * out_side + x] = sum > 0 ? sum : 0.2f * sum;
}
