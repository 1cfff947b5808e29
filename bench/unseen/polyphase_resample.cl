/* Resamples 16-bit stereo audio from 44.1 to 48 kHz with a polyphase filter. */
//! global 240000
//! tolerance 1e-4
//! in uint 220600 random 0 4294967296
//! in float 5120 random -0.2 0.2
//! out float 480000
//! value int 160
//! value int 147
//! value int 32
kernel void run(global const short2 *in, constant float *filters, global float2 *out, int up,
                int down, int taps) {
    int frame = get_global_id(0), first = frame * down / up, phase = frame * down % up;
    float2 sum = 0;
    for (int t = 0; t < taps; t++) sum += filters[phase * taps + t] * convert_float2(in[first + t]);
    out[frame] = sum / 32768;
}
