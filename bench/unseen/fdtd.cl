/* The magnetic field update of a 2D finite-difference solver, in place, in double precision. */
//! global 1824 1504
//! local 32 8
//! tolerance 1e-9
//! in double 2704803 random -1 1
//! in double 2704803 random -1 1
//! out double 2704803
//! value int 1501
//! value int 1802
kernel void run(global double *ex, global double *ey, global double *hz, int nx, int ny) {
    int j = get_global_id(0), i = get_global_id(1);
    if (i < nx - 1 && j < ny - 1)
        hz[i * ny + j] -=
            0.7 * (ex[i * ny + j + 1] - ex[i * ny + j] + ey[(i + 1) * ny + j] - ey[i * ny + j]);
}
