/* A symmetric rank-2k update in double precision, with both operands read along their rows. */
//! global 256 256 | 1024 1024
//! local 32 8
//! tolerance 1e-9
//! in double 62500 random -1 1 | 1000000
//! in double 62500 random -1 1 | 1000000
//! out double 62500 | 1000000
//! value double 1.5
//! value double 0.5
//! value int 250 | 1000
kernel void run(global double *a, global double *b, global double *c, double alpha, double beta,
                int n) {
    int j = get_global_id(0), i = get_global_id(1);
    if (i < n && j < n) {
        c[i * n + j] *= beta;
        for (int k = 0; k < n; k++)
            c[i * n + j] +=
                alpha * a[i * n + k] * b[j * n + k] + alpha * b[i * n + k] * a[j * n + k];
    }
}
