/* Four second-order recursive filters in series on each channel of interleaved 16-bit audio. */
//! global 360
//! local 24
//! tolerance 1e-3
//! in uint 737280 random 0 4294967296
//! in float 7200 random -0.45 0.45
//! out float 1474560
//! value int 360
//! value int 4096
#define SECTIONS 4
typedef struct {
    float b0, b1, b2, a1, a2;
} Biquad;

kernel void run(global const short *samples, global const Biquad *filters, global float *out,
                int channels, int frames) {
    int channel = get_global_id(0);
    Biquad section[SECTIONS];
    float first[SECTIONS] = {0}, second[SECTIONS] = {0};
    for (int s = 0; s < SECTIONS; s++) section[s] = filters[channel * SECTIONS + s];
    for (int t = 0; t < frames; t++) {
        float x = samples[t * channels + channel] * (1.0f / 256);
        for (int s = 0; s < SECTIONS; s++) {
            float y = section[s].b0 * x + first[s];
            first[s] = section[s].b1 * x - section[s].a1 * y + second[s];
            second[s] = section[s].b2 * x - section[s].a2 * y;
            x = y;
        }
        out[t * channels + channel] = x;
    }
}
