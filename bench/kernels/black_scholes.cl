/* Option prices: exp, log, sqrt, erfc and division at full precision. */
//! global 2097152 | 16777216
//! tolerance 1e-3
//! in float 2097152 random 5 30 | 16777216
//! in float 2097152 random 1 100 | 16777216
//! in float 2097152 random 0.25 10 | 16777216
//! out float 2097152 | 16777216
//! value float 0.02
//! value float 0.3
float normal_cdf(float x) { return 0.5f * erfc(-x * M_SQRT1_2_F); }

kernel void run(global const float *spot, global const float *strike, global const float *years,
                global float *call, float rate, float sigma) {
    size_t i = get_global_id(0);
    float spread = sigma * sqrt(years[i]);
    float d1 = (log(spot[i] / strike[i]) + (rate + 0.5f * sigma * sigma) * years[i]) / spread;
    call[i] =
        spot[i] * normal_cdf(d1) - strike[i] * exp(-rate * years[i]) * normal_cdf(d1 - spread);
}
