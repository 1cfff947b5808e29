/* The diffusion coefficient of speckle reduction, over a flat index split by division. */
//! global 1200128 | 7499520
//! local 256
//! tolerance 1e-3
//! in float 1199999 random 1 3 | 7499499
//! out float 1199999 | 7499499
//! out float 1199999 | 7499499
//! out float 1199999 | 7499499
//! value int 1201 | 3001
//! value int 999 | 2499
//! value float 0.05
kernel void run(global const float *image, global float *north, global float *west,
                global float *coefficient, int rows, int columns, float speckle) {
    int i = get_global_id(0);
    if (i >= rows * columns) return;
    int row = i % rows, column = i / rows;
    float centre = image[i];
    float n = image[max(row - 1, 0) + rows * column] - centre;
    float s = image[min(row + 1, rows - 1) + rows * column] - centre;
    float w = image[row + rows * max(column - 1, 0)] - centre;
    float e = image[row + rows * min(column + 1, columns - 1)] - centre;
    float gradient = (n * n + s * s + w * w + e * e) / (centre * centre);
    float laplacian = (n + s + w + e) / centre, scale = 1 + 0.25f * laplacian;
    float q = (0.5f * gradient - laplacian * laplacian / 16) / (scale * scale);
    float c = 1 / (1 + (q - speckle) / (speckle * (1 + speckle)));
    if (c < 0)
        c = 0;
    else if (c > 1)
        c = 1;
    north[i] = n;
    west[i] = w;
    coefficient[i] = c;
}
