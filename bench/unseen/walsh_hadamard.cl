/* Walsh-Hadamard transforms of 1024 points in local memory, by radix-4 passes. */
//! global 524288
//! local 256
//! tolerance 1e-4
//! in float 2097152 random -1 1
//! out float 2097152
//! scratch 4096
//! value int 10
kernel void run(global const float *in, global float *out, local float *data, int log_n) {
    int n = 1 << log_n, lid = get_local_id(0);
    size_t base = get_group_id(0) << log_n;
    for (int i = lid; i < n; i += get_local_size(0)) data[i] = in[base + i];
    for (int stride = n >> 2; stride > 0; stride >>= 2) {
        int low = lid & (stride - 1), i0 = ((lid - low) << 2) + low;
        int i1 = i0 + stride, i2 = i1 + stride, i3 = i2 + stride;
        barrier(CLK_LOCAL_MEM_FENCE);
        float sum_even = data[i0] + data[i2], difference_even = data[i0] - data[i2];
        float sum_odd = data[i1] + data[i3], difference_odd = data[i1] - data[i3];
        data[i0] = sum_even + sum_odd;
        data[i1] = sum_even - sum_odd;
        data[i2] = difference_even + difference_odd;
        data[i3] = difference_even - difference_odd;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = lid; i < n; i += get_local_size(0)) out[base + i] = data[i];
}
