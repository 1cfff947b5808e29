/* A library's dot product: offsets and increments as arguments, a grid-stride loop, then a tree. */
//! global 8192 | 262144
//! local 64
//! tolerance 1e-9
//! value int 3000017 | 16000057
//! in double 3000017 random -1 1 | 16000057
//! value int 0
//! value int 1
//! in double 3000017 random -1 1 | 16000057
//! value int 0
//! value int 1
//! out double 128 | 4096
kernel void run(int n, global const double *restrict x, int x_offset, int x_step,
                global const double *restrict y, int y_offset, int y_step, global double *partial) {
    local double sums[64];
    int t = get_local_id(0);
    double sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0))
        sum += x[i * x_step + x_offset] * y[i * y_step + y_offset];
    sums[t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int span = 32; span > 0; span >>= 1) {
        if (t < span) sums[t] += sums[t + span];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) partial[get_group_id(0)] = sums[0];
}
