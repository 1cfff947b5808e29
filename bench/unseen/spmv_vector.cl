/* Sparse matrix times vector with 16 work-items to a row. */
//! global 640000
//! local 128
//! tolerance 1e-3
//! in int 40001 ramp 70 60
//! in int 2800100 random 0 40000
//! in float 2800100 random -1 1
//! in float 40000 random -1 1
//! out float 40000
kernel void run(global const int *rows, global const int *columns, global const float *values,
                global const float *x, global float *y) {
    local volatile float partial[128];
    int t = get_local_id(0), lane = t & 15, row = get_group_id(0) * 8 + t / 16;
    float sum = 0;
    for (int j = rows[row] + lane; j < rows[row + 1]; j += 16) sum += values[j] * x[columns[j]];
    partial[t] = sum;
    for (int span = 8; span > 0; span >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < span) partial[t] += partial[t + span];
    }
    if (lane == 0) y[row] = partial[t];
}
