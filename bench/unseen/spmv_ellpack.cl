/* A sparse product in padded column-major form, with rows of different lengths. */
//! global 100096
//! local 128
//! tolerance 1e-9
//! in double 2700081 random -1 1
//! in int 2700081 random 0 100003
//! in int 100003 random 9 28
//! in double 100003 random -1 1
//! out double 100003
//! value int 100003
kernel void run(global const double *restrict values, global const int *restrict columns,
                global const int *restrict lengths, global const double *restrict x,
                global double *restrict y, int rows) {
    int t = get_global_id(0);
    if (t < rows) {
        double result = 0;
        int length = lengths[t];
        for (int i = 0; i < length; i++) {
            int at = i * rows + t;
            result += values[at] * x[columns[at]];
        }
        y[t] = result;
    }
}
