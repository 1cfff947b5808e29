/* A language model's matrix-vector product with 4-bit weights and half-precision scales. */
//! global 131072
//! local 32
//! tolerance 2e-3
//! in uchar 4194304 random 0 256
//! in uchar 524288 random 32 48
//! in float 2048 random -1 1
//! out float 4096
//! value int 64
kernel void run(global const uchar *weights, global const half *scales, global const float *x,
                global float *y, int blocks) {
    local float partial[32];
    int row = get_group_id(0), t = get_local_id(0);
    float sum = 0;
    for (int block = t / 16; block < blocks; block += 2) {
        int at = row * blocks + block, i = t % 16;
        uchar pair = weights[at * 16 + i];
        sum += vload_half(at, scales) *
               (((pair & 15) - 8) * x[block * 32 + i] + ((pair >> 4) - 8) * x[block * 32 + i + 16]);
    }
    partial[t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int span = 16; span > 0; span >>= 1) {
        if (t < span) partial[t] += partial[t + span];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) y[row] = partial[0];
}
