/* Positions on ellipses and hyperbolas, by Newton's method until it converges, in doubles. */
//! global 200004
//! local 7
//! in double 800016 random 0.02 0.95
//! out double 400008
//! value double 1234.5
//! tolerance 1e-8
kernel void run(global const double4 *elements, global double2 *positions, double time) {
    double4 orbit = elements[get_global_id(0)];
    double axis = 1 + 4 * orbit.x, mean = orbit.z + time / sqrt(axis * axis * axis), change;
    double2 p;
    int steps = 0;
    if (orbit.w < 0.9) {
        mean = fmod(mean, 2 * M_PI);
        double e = orbit.y, anomaly = e < 0.8 ? mean : M_PI;
        do {
            change = (anomaly - e * sin(anomaly) - mean) / (1 - e * cos(anomaly));
            anomaly -= change;
        } while (fabs(change) > 1e-12 && ++steps < 30);
        p = (double2)(cos(anomaly) - e, sqrt(1 - e * e) * sin(anomaly));
    } else {
        double e = 1.1 + orbit.y, anomaly = asinh(mean / e);
        do {
            change = (e * sinh(anomaly) - anomaly - mean) / (e * cosh(anomaly) - 1);
            anomaly -= change;
        } while (fabs(change) > 1e-12 && ++steps < 30);
        p = (double2)(e - cosh(anomaly), sqrt(e * e - 1) * sinh(anomaly));
    }
    positions[get_global_id(0)] = axis * p;
}
