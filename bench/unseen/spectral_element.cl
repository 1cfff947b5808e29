/* The Laplace operator on spectral elements of 6 by 6 by 6 nodes, one work-group for each element.
 */
//! global 6 6 18000
//! local 6 6 6
//! tolerance 1e-10
//! in double 648000 random -1 1
//! in double 1944000 random 0.5 1.5
//! in double 36 random -2 2
//! out double 648000
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define N 6
#define NODES (N * N * N)
kernel void run(global const double *field, global const double *geometry,
                global const double *derivative, global double *result) {
    local double d[N][N], u[N][N][N], flux_r[N][N][N], flux_s[N][N][N], flux_t[N][N][N];
    int i = get_local_id(0), j = get_local_id(1), k = get_local_id(2), element = get_group_id(2);
    int node = (k * N + j) * N + i;
    if (k == 0) d[j][i] = derivative[node];
    u[k][j][i] = field[element * NODES + node];
    barrier(CLK_LOCAL_MEM_FENCE);
    double r = 0, s = 0, t = 0;
    for (int m = 0; m < N; m++) {
        r += d[i][m] * u[k][j][m];
        s += d[j][m] * u[k][m][i];
        t += d[k][m] * u[m][j][i];
    }
    global const double *metric = geometry + element * 3 * NODES + node;
    flux_r[k][j][i] = metric[0] * r;
    flux_s[k][j][i] = metric[NODES] * s;
    flux_t[k][j][i] = metric[2 * NODES] * t;
    barrier(CLK_LOCAL_MEM_FENCE);
    double sum = 0;
    for (int m = 0; m < N; m++)
        sum += d[m][i] * flux_r[k][j][m] + d[m][j] * flux_s[k][m][i] + d[m][k] * flux_t[m][j][i];
    result[element * NODES + node] = sum;
}
