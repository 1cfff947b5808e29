/* The price, duration and convexity of coupon bonds on an interpolated yield curve. */
//! global 30000
//! local 100
//! tolerance 1e-9
//! in double 32 ramp 0.001 0.004
//! in double 30000 random 0.01 0.08
//! in double 30000 random 1 30
//! out double 30000
//! out double 30000
//! out double 30000
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void run(constant double *curve, global const double *coupons,
                global const double *maturities, global double *prices, global double *durations,
                global double *convexities) {
    int bond = get_global_id(0);
    double price = 0, first = 0, second = 0, principal = 100;
    for (double t = maturities[bond]; t > 0; t -= 0.5) {
        int year = (int)t;
        double rate = curve[year] + (t - year) * (curve[year + 1] - curve[year]);
        double value = (principal + 50 * coupons[bond]) * exp(-rate * t);
        price += value;
        first += t * value;
        second += t * t * value;
        principal = 0;
    }
    prices[bond] = price;
    durations[bond] = first / price;
    convexities[bond] = second / price;
}
