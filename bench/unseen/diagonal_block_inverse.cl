/* Inverts the unit lower triangular diagonal blocks of a blocked solver in local memory. */
//! global 96000
//! local 32
//! tolerance 1e-10
//! in double 3072000 random -0.2 0.2
//! out double 3072000
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define N 32
kernel __attribute__((reqd_work_group_size(N, 1, 1))) void run(global const double *blocks,
                                                               global double *inverses) {
    local double lower[N][N], inverse[N][N];
    int column = get_local_id(0), origin = get_group_id(0) * N * N;
    for (int row = 0; row < N; row++) lower[row][column] = blocks[origin + row * N + column];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int row = 0; row < N; row++) {
        double sum = row == column;
        for (int k = 0; k < row; k++) sum -= lower[row][k] * inverse[k][column];
        inverse[row][column] = sum;
    }
    for (int row = 0; row < N; row++) inverses[origin + row * N + column] = inverse[row][column];
}
