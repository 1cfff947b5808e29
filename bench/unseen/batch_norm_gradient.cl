/* The backward pass of batch normalisation, one work-group for each channel. */
//! global 12288
//! local 128
//! tolerance 1e-3
//! in float 2408448 random -2 2
//! in float 2408448 random -1 1
//! in float 96 random -0.1 0.1
//! in float 96 random 0.7 1.2
//! out float 2408448
//! out float 192
//! value int 32
//! value int 784
#define GROUP 128
float group_sum(float value, local float *partial) {
    int lid = get_local_id(0);
    partial[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int active = GROUP / 2; active > 0; active /= 2) {
        if (lid < active) partial[lid] += partial[lid + active];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    float total = partial[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    return total;
}

__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void
run(global const float *x, global const float *dy, global const float *means,
    global const float *inverse_deviations, global float *dx, global float2 *parameter_gradients,
    int batch, int area) {
    local float partial[GROUP];
    int lid = get_local_id(0), channel = get_group_id(0), channels = get_num_groups(0);
    float mean = means[channel], scale = inverse_deviations[channel], d_shift = 0, d_scale = 0;
    for (int n = 0; n < batch; n++)
        for (int i = lid; i < area; i += GROUP) {
            int at = (n * channels + channel) * area + i;
            d_shift += dy[at];
            d_scale += dy[at] * (x[at] - mean) * scale;
        }
    d_shift = group_sum(d_shift, partial);
    d_scale = group_sum(d_scale, partial);
    if (lid == 0) parameter_gradients[channel] = (float2)(d_scale, d_shift);
    float share = 1.0f / (batch * area);
    for (int n = 0; n < batch; n++)
        for (int i = lid; i < area; i += GROUP) {
            int at = (n * channels + channel) * area + i;
            dx[at] = scale * (dy[at] - share * (d_shift + (x[at] - mean) * scale * d_scale));
        }
}
