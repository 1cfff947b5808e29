/* The element-wise half of an LSTM step. */
//! global 650 1000
//! tolerance 1e-4
//! in float 2600000 random -4 4
//! in float 650000 random -1 1
//! out float 650000
//! out float 650000
float sigmoid(float x) { return 1 / (1 + exp(-x)); }
kernel void run(global const float *gates, global const float *previous, global float *cell,
                global float *hidden) {
    int d = get_global_id(0), n = get_global_size(0), at = get_global_id(1) * n + d;
    global const float *g = gates + get_global_id(1) * 4 * n + d;
    float c = sigmoid(g[n]) * previous[at] + sigmoid(g[0]) * tanh(g[3 * n]);
    cell[at] = c;
    hidden[at] = sigmoid(g[2 * n]) * tanh(c);
}
