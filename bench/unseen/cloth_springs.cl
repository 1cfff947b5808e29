/* A Verlet step of cloth with twelve springs to a node and a sphere to collide with. */
//! global 510 510
//! local 10 10
//! in float 1040400 random -1 1
//! in float 1040400 random -1 1
//! out float 1040400
//! value float 0.01
//! value float 40
//! tolerance 1e-4
constant int2 links[12] = {(int2)(1, 0), (int2)(-1, 0), (int2)(0, 1),  (int2)(0, -1),
                           (int2)(1, 1), (int2)(-1, 1), (int2)(1, -1), (int2)(-1, -1),
                           (int2)(2, 0), (int2)(-2, 0), (int2)(0, 2),  (int2)(0, -2)};
kernel void run(global const float4 *now, global const float4 *before, global float4 *next,
                float dt, float stiffness) {
    int2 node = (int2)(get_global_id(0), get_global_id(1)),
         size = (int2)(get_global_size(0), get_global_size(1));
    int i = node.y * size.x + node.x;
    float3 p = now[i].xyz, force = (float3)(0, -9.81f, 0);
    for (int k = 0; k < 12; k++) {
        int2 other = node + links[k];
        if (all(other >= 0 && other < size)) {
            float3 d = now[other.y * size.x + other.x].xyz - p;
            force +=
                stiffness * (length(d) - 0.1f * length(convert_float2(links[k]))) * normalize(d);
        }
    }
    p += 0.99f * (p - before[i].xyz) + force * dt * dt;
    if (length(p) < 0.8f) p = 0.8f * normalize(p);
    next[i] = node.y == 0 ? now[i] : (float4)(p, now[i].w);
}
