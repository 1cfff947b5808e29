/* Mel cepstral coefficients from complex spectra, one work-group for each frame. */
//! global 120040
//! local 40
//! tolerance 2e-3
//! in float 1542514 random -1 1
//! in int 42 ramp 6 4
//! out float 39013
#define BINS 257
#define BANDS 40
#define COEFFICIENTS 13
kernel void run(global const float2 *spectra, constant int *edges, global float *cepstrum) {
    local float power[BINS], log_energy[BANDS];
    int band = get_local_id(0), frame = get_group_id(0);
    for (int k = band; k < BINS; k += BANDS) {
        float2 z = spectra[frame * BINS + k];
        power[k] = z.x * z.x + z.y * z.y;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int low = edges[band], centre = edges[band + 1], high = edges[band + 2];
    float energy = 0;
    for (int k = low; k < centre; k++) energy += power[k] * (k - low) / (centre - low);
    for (int k = centre; k < high; k++) energy += power[k] * (high - k) / (high - centre);
    log_energy[band] = log(fmax(energy, 1e-10f));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (band < COEFFICIENTS) {
        float sum = 0;
        for (int m = 0; m < BANDS; m++)
            sum += log_energy[m] * cos(M_PI_F * band * (m + 0.5f) / BANDS);
        cepstrum[frame * COEFFICIENTS + band] = sum * sqrt(2.0f / BANDS);
    }
}
