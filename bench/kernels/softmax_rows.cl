/* Softmax with one work-group per row: block-stride loops and two tree reductions. */
//! global 131072 | 1048576
//! local 64
//! tolerance 1e-5
//! in float 2048000 random -8 8 | 16384000
//! out float 2048000 | 16384000
//! value int 1000
float across_group(local float *part, float value, bool take_max) {
    int id = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    part[id] = value;
    for (int step = 32; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < step)
            part[id] = take_max ? fmax(part[id], part[id + step]) : part[id] + part[id + step];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return part[0];
}

kernel void run(global const float *in, global float *out, int n) {
    local float part[64];
    in += get_group_id(0) * n, out += get_group_id(0) * n;
    float top = -INFINITY, sum = 0;
    for (int i = get_local_id(0); i < n; i += 64) top = fmax(top, in[i]);
    top = across_group(part, top, true);
    for (int i = get_local_id(0); i < n; i += 64) sum += out[i] = exp(in[i] - top);
    sum = across_group(part, sum, false);
    for (int i = get_local_id(0); i < n; i += 64) out[i] /= sum;
}
