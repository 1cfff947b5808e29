/* A tensor times a matrix in doubles, summed in global memory. */
//! global 96 56 45
//! local 32 8 1
//! tolerance 1e-9
//! in double 202500 random -1 1
//! in double 8100 random -1 1
//! out double 202500
//! value int 50
//! value int 90
kernel void run(global double *a, global double *c4, global double *sum, int nq, int np) {
    int p = get_global_id(0), q = get_global_id(1), r = get_global_id(2);
    if (p < np && q < nq) {
        sum[r * (nq * np) + q * np + p] = 0.0;
        for (int s = 0; s < np; s++)
            sum[r * (nq * np) + q * np + p] =
                sum[r * (nq * np) + q * np + p] + a[r * (nq * np) + q * np + s] * c4[s * np + p];
    }
}
