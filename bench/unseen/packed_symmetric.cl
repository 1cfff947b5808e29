/* BLAS's spr2 on a packed triangle of doubles, with offsets, increments and a flag for the side. */
//! global 2504 2504
//! local 8 8
//! in double 5010 random -1 1
//! in double 2510 random -1 1
//! out double 3133756
//! value int 2503
//! value double 0.75
//! value int 2
//! value int 1
//! value int 3
//! value int 1
//! tolerance 1e-12
kernel void run(global const double *restrict x, global const double *restrict y,
                global double *packed, const int n, const double alpha, const int x_inc,
                const int y_inc, const int offset, const int upper) {
    const int row = get_global_id(0), column = get_global_id(1);
    if (row >= n || column >= n) return;
    if (upper ? row > column : row < column) return;
    const int index =
        upper ? (column + 1) * column / 2 + row : (2 * n - (column + 1)) * column / 2 + row;
    packed[index] += alpha * x[row * x_inc + offset] * y[column * y_inc + offset] +
                     alpha * y[row * y_inc + offset] * x[column * x_inc + offset];
}
