/* A seven-point stencil on the interior of a grid that is larger than the caches. */
//! global 256 254 126 | 256 254 254
//! local 64 2 1
//! tolerance 1e-5
//! in float 8388608 random 0 1 | 16777216
//! out float 8388608 | 16777216
//! value int 256
//! value int 256
#define AT(i, j, k) ((i) + nx * ((j) + ny * (k)))
kernel void run(global const float *a, global float *next, int nx, int ny) {
    int i = get_global_id(0) + 1, j = get_global_id(1) + 1, k = get_global_id(2) + 1;
    if (i < nx - 1)
        next[AT(i, j, k)] = (a[AT(i, j, k + 1)] + a[AT(i, j, k - 1)] + a[AT(i, j + 1, k)] +
                             a[AT(i, j - 1, k)] + a[AT(i + 1, j, k)] + a[AT(i - 1, j, k)]) *
                                (1 / 36.0f) -
                            a[AT(i, j, k)] * (1 / 6.0f);
}
