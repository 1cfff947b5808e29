/* The cosine transform of 8x8 blocks of 16-bit samples, one block to a group. */
//! global 1280 720 | 5120 2880
//! local 8 8
//! tolerance 2e-2
//! in uint 460800 random 0 4294967295 | 7372800
//! in float 64 random -0.5 0.5
//! out float 921600 | 14745600
kernel void run(global const short *samples, constant float *basis, global float *result) {
    local float block[8][8], rows[8][8];
    int x = get_local_id(0), y = get_local_id(1);
    size_t at = get_global_id(1) * get_global_size(0) + get_global_id(0);
    block[y][x] = samples[at] >> 6;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < 8; k++) sum += block[y][k] * basis[x * 8 + k];
    rows[y][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum = 0;
    for (int k = 0; k < 8; k++) sum += rows[k][x] * basis[y * 8 + k];
    result[at] = sum;
}
