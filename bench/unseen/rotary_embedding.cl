/* Rotary position embedding of half-precision queries, addressed by strides in bytes. */
//! global 5928
//! local 24
//! tolerance 2e-3
//! in uchar 1517568 random 32 60
//! in int 247 random 0 500
//! out float 758784
//! value int 96
//! value int 32
//! value float 10000
kernel void run(global const char *source, global const int *positions, global float *result,
                int dims, int heads, float base) {
    int token = get_group_id(0);
    ulong head_bytes = dims * sizeof(ushort), token_bytes = head_bytes * heads;
    float position = positions[token];
    for (int head = 0; head < heads; head++)
        for (int i = 2 * get_local_id(0); i < dims; i += 2 * get_local_size(0)) {
            float theta = position * pow(base, -(float)i / dims), c = cos(theta), s = sin(theta);
            global const half *pair =
                (global const half *)(source + token * token_bytes + head * head_bytes) + i;
            float a = vload_half(0, pair), b = vload_half(1, pair);
            global float *to = result + (token * heads + head) * dims + i;
            to[0] = a * c - b * s;
            to[1] = a * s + b * c;
        }
}
