/* One Gram-Schmidt step: removes from every later column its projection on a pivot column. */
//! global 1536
//! local 256
//! tolerance 1e-3
//! in float 1800000 random -1 1
//! in float 1200 random -0.05 0.05
//! out float 1500
//! out float 1800000
//! value int 1200
//! value int 1500
//! value int 37
kernel void run(global const float *a, global const float *pivot, global float *projection,
                global float *result, int rows, int columns, int step) {
    int j = get_global_id(0);
    if (j > step && j < columns) {
        projection[j] = 0.0f;
        for (int i = 0; i < rows; i++) projection[j] += pivot[i] * a[i * columns + j];
        for (int i = 0; i < rows; i++)
            result[i * columns + j] = a[i * columns + j] - pivot[i] * projection[j];
    }
}
