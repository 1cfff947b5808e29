/* All levels of the Haar transform of blocks of 512 samples. */
//! global 1048576
//! local 256
//! tolerance 1e-4
//! in float 2097152 random -1 1
//! out float 2097152
//! scratch 2048
kernel void run(global const float *signal, global float *coefficients, local float *block) {
    size_t t = get_local_id(0), base = get_group_id(0) * 512;
    block[2 * t] = signal[base + 2 * t];
    block[2 * t + 1] = signal[base + 2 * t + 1];
    for (uint active = 256; active > 0; active >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float a = 0, b = 0;
        if (t < active) {
            a = block[2 * t];
            b = block[2 * t + 1];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < active) {
            block[t] = (a + b) * M_SQRT1_2_F;
            coefficients[base + active + t] = (a - b) * M_SQRT1_2_F;
        }
    }
    if (t == 0) coefficients[base] = block[0];
}
