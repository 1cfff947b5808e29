/* The recurrence of a selective state-space layer, with sixteen states for each channel. */
//! global 768 2
//! local 64 1
//! tolerance 1e-3
//! in float 393216 random -1 1
//! in float 393216 random -4 0
//! in float 12288 random -4 -0.5
//! in float 8192 random -1 1
//! in float 8192 random -1 1
//! out float 393216
//! value int 256
#define STATES 16
kernel void run(global const float *x, global const float *raw_step, global const float *decay,
                global const float *input_gain, global const float *output_gain, global float *y,
                int tokens) {
    int channel = get_global_id(0), channels = get_global_size(0), sequence = get_global_id(1);
    float state[STATES] = {0};
    for (int t = 0; t < tokens; t++) {
        int token = sequence * tokens + t, at = token * channels + channel;
        float dt = log1p(exp(raw_step[at])), drive = dt * x[at], sum = 0;
#pragma unroll
        for (int s = 0; s < STATES; s++) {
            state[s] = state[s] * exp(dt * decay[channel * STATES + s]) +
                       drive * input_gain[token * STATES + s];
            sum += state[s] * output_gain[token * STATES + s];
        }
        y[at] = sum;
    }
}
