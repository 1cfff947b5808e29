/* One query to a work-item, with a running softmax and its sums in private arrays. */
//! global 1000 | 131072
//! local 8
//! tolerance 1e-3
//! in float 32000 random -1 1 | 4194304
//! in float 9600 random -1 1
//! in float 9600 random -1 1
//! out float 32000 | 4194304
//! value int 300
#define HEAD 32
kernel void run(global const float *queries, global const float *keys, global const float *values,
                global float *output, int length) {
    int row = get_global_id(0);
    float query[HEAD], sums[HEAD], peak = -INFINITY, total = 0;
    for (int d = 0; d < HEAD; d++) {
        query[d] = queries[row * HEAD + d];
        sums[d] = 0;
    }
    for (int j = 0; j < length; j++) {
        float score = 0;
        for (int d = 0; d < HEAD; d++) score += query[d] * keys[j * HEAD + d];
        float higher = fmax(peak, score), fade = exp(peak - higher), weight = exp(score - higher);
        for (int d = 0; d < HEAD; d++) sums[d] = sums[d] * fade + weight * values[j * HEAD + d];
        total = total * fade + weight;
        peak = higher;
    }
    for (int d = 0; d < HEAD; d++) output[row * HEAD + d] = sums[d] / total;
}
