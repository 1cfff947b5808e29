/* Fifth-order WENO reconstruction along the slow axis of a grid of doubles. */
//! global 1003 1195
//! local 17 1
//! in double 1203600 random 0 1
//! in double 1203600 random -1 1
//! out double 1203600
//! value int 1003
//! tolerance 1e-9
#define SQUARE(x) ((x) * (x))
double reconstruct(double a, double b, double c, double d, double e) {
    double s0 = 13.0 / 12 * SQUARE(a - 2 * b + c) + 0.25 * SQUARE(a - 4 * b + 3 * c);
    double s1 = 13.0 / 12 * SQUARE(b - 2 * c + d) + 0.25 * SQUARE(b - d);
    double s2 = 13.0 / 12 * SQUARE(c - 2 * d + e) + 0.25 * SQUARE(3 * c - 4 * d + e);
    double w0 = 0.1 / SQUARE(1e-6 + s0), w1 = 0.6 / SQUARE(1e-6 + s1), w2 = 0.3 / SQUARE(1e-6 + s2);
    return (w0 * (2 * a - 7 * b + 11 * c) + w1 * (5 * c - b + 2 * d) + w2 * (2 * c + 5 * d - e)) /
           (6 * (w0 + w1 + w2));
}
kernel void run(global const double *q, global const double *speed, global double *flux, int n) {
    int i = (get_global_id(1) + 2) * n + get_global_id(0);
    double u = speed[i];
    if (u >= 0)
        flux[i] = u * reconstruct(q[i - 2 * n], q[i - n], q[i], q[i + n], q[i + 2 * n]);
    else
        flux[i] = u * reconstruct(q[i + 3 * n], q[i + 2 * n], q[i + n], q[i], q[i - n]);
}
