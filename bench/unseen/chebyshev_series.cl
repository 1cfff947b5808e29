/* Clenshaw's recurrence on double8, in the manner of a peak test: little memory and long chains. */
//! global 8190
//! local 2
//! in double 65520 random -1 1
//! in double 600 random -1 1
//! out double 65520
//! value int 600
//! tolerance 1e-8
kernel void run(global const double8 *points, constant double *coefficients, global double8 *values,
                int terms) {
    double8 x = points[get_global_id(0)], twice = 2 * x, a = 0, b = 0;
    for (int k = terms - 1; k > 0; k--) {
        double8 next = mad(twice, a, coefficients[k] - b);
        b = a;
        a = next;
    }
    values[get_global_id(0)] = mad(x, a, coefficients[0] - b);
}
