/* Arrhenius rates with pressure fall-off for each cell of a flame, in doubles. */
//! global 30000
//! local 100
//! tolerance 1e-9
//! in double 30000 random 600 2400
//! in double 240000 random 0.01 1
//! in double 72 random 0.2 2
//! out double 360000
#define N get_global_size(0)
#define AT(array, k) array[(k) * N + get_global_id(0)]
kernel void run(global const double *temperature, global const double *species, constant double *k,
                global double *rates) {
    const double t = AT(temperature, 0), log_t = log(t), inverse = 1.0e3 / t;
    double total = 0;
    for (int s = 0; s < 8; s++) total += AT(species, s);
    for (int r = 0; r < 12; r++) {
        constant double *c = k + 6 * r;
        double rate = exp(c[0] + 0.1 * c[1] * log_t - c[2] * inverse);
        if (r % 3 == 0) {
            double pressure = c[3] * total / rate,
                   centre = log10(fmax(0.3 * exp(-t / (900 * c[4])) + 0.2, 1e-200));
            double x = log10(fmax(pressure, 1e-200)) - 0.4 - 0.67 * centre,
                   f = x / (0.75 - 1.27 * centre - 0.14 * x);
            rate *= pressure / (1 + pressure) * exp10(centre / (1 + f * f));
        }
        AT(rates, r) = rate * AT(species, r & 7) * AT(species, (r + 3) & 7);
    }
}
