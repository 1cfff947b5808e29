/* Power of steered beams from the 8-bit complex voltages of an antenna array. */
//! global 250 19 32
//! tolerance 1e-3
//! in uchar 768000 random 0 256
//! in float 58368 random -0.05 0.05
//! out float 152000
//! value int 48
kernel void run(global const char2 *voltages, global const float2 *weights, global float *power,
                int antennas) {
    int time = get_global_id(0), beam = get_global_id(1), channel = get_global_id(2);
    int times = get_global_size(0), beams = get_global_size(1);
    float2 sum = 0;
    for (int a = 0; a < antennas; a++) {
        float2 v = convert_float2(voltages[(channel * antennas + a) * times + time]);
        float2 w = weights[(channel * beams + beam) * antennas + a];
        sum.x += v.x * w.x - v.y * w.y;
        sum.y += v.x * w.y + v.y * w.x;
    }
    power[(channel * beams + beam) * times + time] = sum.x * sum.x + sum.y * sum.y;
}
