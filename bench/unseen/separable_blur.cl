/* The row pass of a Gaussian blur, with the row and its apron staged in local memory. */
//! global 2048 1200
//! local 128 2
//! tolerance 1e-4
//! in float 2400000 random 0 1
//! in float 17 random 0 0.12
//! out float 2400000
//! value int 2000
#define R 8
kernel void run(global const float *image, constant float *taps, global float *result, int width) {
    local float line[2][128 + 2 * R];
    int tx = get_local_id(0), ty = get_local_id(1), x = get_global_id(0), y = get_global_id(1);
    for (int i = tx; i < 128 + 2 * R; i += 128) {
        int from = x - tx + i - R;
        line[ty][i] = from >= 0 && from < width ? image[y * width + from] : 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x >= width) return;
    float sum = 0;
    for (int k = -R; k <= R; k++) sum += taps[R - k] * line[ty][tx + R + k];
    result[y * width + x] = sum;
}
