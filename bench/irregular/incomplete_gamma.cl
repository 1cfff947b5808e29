/* The regularised incomplete gamma function, by a series or a continued fraction. */
//! global 80021
//! tolerance 1e-9
//! in double 80021 random 0.5 40
//! in double 80021 random 0.01 50
//! out double 80021
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
double series(double a, double x) {
    double term = 1 / a, sum = term;
    for (int n = 1; n < 300 && term > sum * 1e-15; n++) {
        term *= x / (a + n);
        sum += term;
    }
    return sum;
}

double continued_fraction(double a, double x) {
    double b = x + 1 - a, c = 1e300, d = 1 / b, value = d;
    for (int n = 1; n < 300; n++) {
        double numerator = n * (a - n);
        b += 2;
        d = 1 / (b + numerator * d);
        c = b + numerator / c;
        value *= c * d;
        if (fabs(c * d - 1) < 1e-14) break;
    }
    return value;
}

kernel void run(global const double *shapes, global const double *points, global double *out) {
    size_t id = get_global_id(0);
    double a = shapes[id], x = points[id], front = exp(a * log(x) - x - lgamma(a));
    out[id] = x < a + 1 ? front * series(a, x) : 1 - front * continued_fraction(a, x);
}
