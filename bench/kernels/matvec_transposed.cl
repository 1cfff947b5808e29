/* A transposed matrix times a vector, accumulating straight into global memory. */
//! global 2016 | 8032
//! local 32
//! tolerance 1e-3
//! in float 4004001 random -1 1 | 64016001
//! in float 2001 random -1 1 | 8001
//! out float 2001 | 8001
//! value int 2001 | 8001
kernel void run(global float *a, global float *x, global float *y, int n) {
    int j = get_global_id(0);
    if (j < n) {
        y[j] = 0;
        for (int i = 0; i < n; i++) y[j] += a[i * n + j] * x[i];
    }
}
