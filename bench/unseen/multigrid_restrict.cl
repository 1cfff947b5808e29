/* Full-weighting restriction of a 3D grid to the next coarser level of a multigrid solver. */
//! global 127 127 127
//! tolerance 1e-5
//! in float 16974593 random -1 1
//! out float 2146689
//! value int 257
//! value int 129
#define FINE(dx, dy, dz) fine[((2 * z + (dz)) * n + 2 * y + (dy)) * n + 2 * x + (dx)]
kernel void run(global const float *restrict fine, global float *restrict coarse, int n, int m) {
    int x = get_global_id(0) + 1, y = get_global_id(1) + 1, z = get_global_id(2) + 1;
    float sum = 0;
    for (int dz = -1; dz <= 1; dz++)
        for (int dy = -1; dy <= 1; dy++) {
            float weight = (dz ? 0.25f : 0.5f) * (dy ? 0.25f : 0.5f);
            sum += weight * (0.25f * (FINE(-1, dy, dz) + FINE(1, dy, dz)) + 0.5f * FINE(0, dy, dz));
        }
    coarse[(z * m + y) * m + x] = sum;
}
