/* Blends four bone matrices for each vertex, then moves its position and normal. */
//! global 400064
//! local 64
//! in float 2400054 random -1 1
//! in uchar 1600036 random 0 60
//! in uchar 1600036 random 1 256
//! in float 960 random -1 1
//! out float 2400054
//! value int 400009
//! tolerance 1e-3
kernel void run(global const float *vertices, global const uchar4 *joints,
                global const uchar4 *weights, constant float16 *bones, global float *out,
                int count) {
    int v = get_global_id(0);
    if (v >= count) return;
    uchar4 j = joints[v];
    float4 w = convert_float4(weights[v]);
    w /= dot(w, (float4)1);
    float16 m = bones[j.x] * w.x + bones[j.y] * w.y + bones[j.z] * w.z + bones[j.w] * w.w;
    float4 p = (float4)(vload3(2 * v, vertices), 1);
    float3 n = vload3(2 * v + 1, vertices);
    vstore3((float3)(dot(m.s0123, p), dot(m.s4567, p), dot(m.s89ab, p)), 2 * v, out);
    vstore3(normalize((float3)(dot(m.s012, n), dot(m.s456, n), dot(m.s89a, n))), 2 * v + 1, out);
}
