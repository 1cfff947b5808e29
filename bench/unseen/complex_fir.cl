/* A complex FIR filter that keeps every fourth output. */
//! global 150001
//! tolerance 1e-3
//! in float 1200200 random -1 1
//! in float 126 random -0.2 0.2
//! out float 300002
//! value int 63
//! value int 4
kernel void run(global const float2 *signal, constant float2 *taps, global float2 *result,
                int length, int decimation) {
    int i = get_global_id(0);
    float2 sum = 0;
    for (int k = 0; k < length; k++) {
        float2 s = signal[i * decimation + k], t = taps[k];
        sum += (float2)(s.x * t.x - s.y * t.y, s.x * t.y + s.y * t.x);
    }
    result[i] = sum;
}
