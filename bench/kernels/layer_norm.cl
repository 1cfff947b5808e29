/* Normalises rows of 771 values, one row to a group of 32, then applies GELU. */
//! global 65536 | 524288
//! local 32
//! tolerance 1e-3
//! in float 1579008 random -2 3 | 12632064
//! in float 771 random 0.5 1.5
//! out float 1579008 | 12632064
//! value int 771
float group_sum(local float *sums, float value) {
    int t = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[t] = value;
    for (int span = get_local_size(0) / 2; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < span) sums[t] += sums[t + span];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return sums[0];
}

kernel void run(global const float *input, global const float *gain, global float *output, int n) {
    local float sums[32];
    int t = get_local_id(0), step = get_local_size(0);
    input += get_group_id(0) * n;
    output += get_group_id(0) * n;
    float sum = 0, squares = 0;
    for (int i = t; i < n; i += step) sum += input[i];
    float mean = group_sum(sums, sum) / n;
    for (int i = t; i < n; i += step) squares += (input[i] - mean) * (input[i] - mean);
    float scale = rsqrt(group_sum(sums, squares) / n + 1e-5f);
    for (int i = t; i < n; i += step) {
        float x = (input[i] - mean) * scale * gain[i];
        output[i] = 0.5f * x * (1 + tanh(0.7978846f * (x + 0.044715f * x * x * x)));
    }
}
