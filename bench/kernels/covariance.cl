/* A covariance matrix: each work-item fills one row of a triangle, so their work is uneven. */
//! global 416 | 4128
//! local 32
//! tolerance 1e-3
//! in float 200500 random -1 1 | 262464
//! out float 160801 | 16818201
//! value int 401 | 4101
//! value int 500 | 64
kernel void run(global const float *data, global float *result, int m, int n) {
    int first = get_global_id(0);
    if (first >= m) return;
    for (int second = first; second < m; second++) {
        float sum = 0;
        for (int i = 0; i < n; i++) sum += data[i * m + first] * data[i * m + second];
        result[first * m + second] = result[second * m + first] = sum;
    }
}
