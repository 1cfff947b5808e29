/* y = alpha A x + beta B x, one row to a work-item, accumulating in global memory. */
//! global 1536
//! local 256
//! tolerance 1e-3
//! in float 2250000 random -1 1
//! in float 2250000 random -1 1
//! in float 1500 random -1 1
//! out float 1500
//! out float 1500
//! value float 1.5
//! value float 1.2
//! value int 1500
kernel void run(global float *a, global float *b, global float *x, global float *y,
                global float *partial, float alpha, float beta, int n) {
    int i = get_global_id(0);
    if (i < n) {
        partial[i] = 0;
        y[i] = 0;
        for (int j = 0; j < n; j++) {
            partial[i] += a[i * n + j] * x[j];
            y[i] += b[i * n + j] * x[j];
        }
        y[i] = alpha * partial[i] + beta * y[i];
    }
}
