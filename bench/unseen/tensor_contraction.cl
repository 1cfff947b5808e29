/* Contracts two three-index tensors over two indices: c[a][b] = sum of x[a][k][l] * y[l][b][k]. */
//! global 190 173
//! tolerance 1e-9
//! in double 95496 random -1 1
//! in double 104880 random -1 1
//! out double 32870
//! value int 190
//! value int 23
//! value int 24
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void run(global const double *x, global const double *y, global double *c, int nb, int nk,
                int nl) {
    int b = get_global_id(0), a = get_global_id(1);
    c[a * nb + b] = 0;
    for (int k = 0; k < nk; k++)
        for (int l = 0; l < nl; l++)
            c[a * nb + b] += x[(a * nk + k) * nl + l] * y[(l * nb + b) * nk + k];
}
