/* Local response normalisation across 96 channels, with a sliding sum of squares and a power. */
//! global 24320
//! local 256
//! in float 2323200 random -4 4
//! out float 2323200
//! value int 24200
//! value int 96
//! value int 55
//! value int 5
//! value float 0.75
//! tolerance 1e-4
kernel void run(global const float *in, global float *out, int threads, int channels, int side,
                int size, float beta) {
    for (int index = get_global_id(0); index < threads; index += get_global_size(0)) {
        int w = index % side, h = index / side % side, n = index / side / side, step = side * side;
        int offset = (n * channels * side + h) * side + w, after = size / 2, head = 0;
        global const float *x = in + offset;
        float squares = 0;
        for (; head < after && head < channels; head++) squares += x[head * step] * x[head * step];
        for (; head < channels + after; head++) {
            if (head < channels) squares += x[head * step] * x[head * step];
            if (head >= size) squares -= x[(head - size) * step] * x[(head - size) * step];
            out[offset + (head - after) * step] =
                x[(head - after) * step] * pow(2 + squares * 0.01f / size, -beta);
        }
    }
}
