/* The Lomb-Scargle periodogram of an unevenly sampled light curve. */
//! global 3001
//! tolerance 2e-3
//! in float 700 ramp 0.1 0.1
//! in float 700 random -1 1
//! out float 3001
//! value int 700
//! value float 0.005
kernel void run(global const float *times, global const float *flux, global float *power,
                int samples, float spacing) {
    float omega = (get_global_id(0) + 20) * spacing, yc = 0, ys = 0, cc = 0, cs = 0;
    for (int i = 0; i < samples; i++) {
        float c, s = sincos(omega * times[i], &c);
        yc += flux[i] * c;
        ys += flux[i] * s;
        cc += c * c;
        cs += c * s;
    }
    float ss = samples - cc, phase = 0.5f * atan2(2 * cs, cc - ss), c = cos(phase), s = sin(phase);
    float even = c * yc + s * ys, odd = c * ys - s * yc;
    power[get_global_id(0)] = 0.5f * (even * even / (c * c * cc + 2 * c * s * cs + s * s * ss) +
                                      odd * odd / (c * c * ss - 2 * c * s * cs + s * s * cc));
}
