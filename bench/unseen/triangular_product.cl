/* A transposed unit lower triangle times a matrix; the platform chooses the groups. */
//! global 411 389
//! tolerance 1e-3
//! in float 151321 random -1 1
//! in float 159879 random -1 1
//! out float 159879
//! value float 1.5
kernel void run(global const float *a, global const float *b, global float *c, float alpha) {
    size_t j = get_global_id(0), i = get_global_id(1), n = get_global_size(0),
           m = get_global_size(1);
    float sum = b[i * n + j];
    for (size_t k = i + 1; k < m; k++) sum += a[k * m + i] * b[k * n + j];
    c[i * n + j] = alpha * sum;
}
