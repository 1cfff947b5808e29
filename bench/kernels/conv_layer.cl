/* A 3x3 convolution layer with padding and ReLU on 28x28 maps, in groups of 7x7. */
//! global 28 28 64 | 112 112 64
//! local 7 7 1
//! tolerance 1e-3
//! in float 37632 random -1 1 | 602112
//! in float 27648 random -1 1
//! in float 64 random -1 1
//! out float 50176 | 802816
//! value int 48
//! value int 28 | 112
kernel void run(global const float *input, global const float *weights, global const float *bias,
                global float *output, int channels, int side) {
    int x = get_global_id(0), y = get_global_id(1), filter = get_global_id(2);
    float sum = bias[filter];
    for (int c = 0; c < channels; c++) {
        for (int ky = 0; ky < 3; ky++) {
            for (int kx = 0; kx < 3; kx++) {
                int ix = x + kx - 1, iy = y + ky - 1;
                if (ix >= 0 && ix < side && iy >= 0 && iy < side)
                    sum += input[(c * side + iy) * side + ix] *
                           weights[((filter * channels + c) * 3 + ky) * 3 + kx];
            }
        }
    }
    output[(filter * side + y) * side + x] = fmax(sum, 0);
}
