/* The trailing update of a blocked LU factorisation. */
//! global 1504 1504
//! local 16 16
//! tolerance 1e-4
//! in float 2310400 random -1 1
//! out float 2310400
//! value int 1520
//! scratch 1024
//! scratch 1024
#define B 16
kernel void run(global const float *m, global float *result, int n, local float *row,
                local float *column) {
    int tx = get_local_id(0), ty = get_local_id(1);
    int y = (get_group_id(1) + 1) * B + ty, x = (get_group_id(0) + 1) * B + tx;
    row[ty * B + tx] = m[ty * n + x];
    column[ty * B + tx] = m[y * n + tx];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int i = 0; i < B; i++) sum += column[ty * B + i] * row[i * B + tx];
    result[y * n + x] = m[y * n + x] - sum;
}
