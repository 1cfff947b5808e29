/* A mobile network's 5x5 depthwise layer of stride 2, channels last, four to a work-item. */
//! global 36 76 76
//! local 4 2 2
//! tolerance 1e-4
//! in float 3283344 random -1 1
//! in float 3600 random -1 1
//! in float 144 random -1 1
//! out float 831744
//! value int 151
//! value int 5
//! value int 2
kernel void run(global const float4 *in, global const float4 *weights, global const float4 *bias,
                global float4 *out, int side, int taps, int stride) {
    int c = get_global_id(0), x = get_global_id(1), y = get_global_id(2),
        slices = get_global_size(0);
    float4 sum = bias[c];
    for (int ky = 0; ky < taps; ky++) {
        int iy = y * stride + ky - taps / 2;
        if (iy < 0 || iy >= side) continue;
        for (int kx = 0; kx < taps; kx++) {
            int ix = x * stride + kx - taps / 2;
            if (ix < 0 || ix >= side) continue;
            sum =
                mad(in[(iy * side + ix) * slices + c], weights[(ky * taps + kx) * slices + c], sum);
        }
    }
    out[(y * get_global_size(1) + x) * slices + c] = sum * clamp(sum + 3.0f, 0.0f, 6.0f) / 6.0f;
}
