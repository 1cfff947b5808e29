/* Semi-Lagrangian advection of smoke density with trilinear interpolation. */
//! global 100 100 100
//! local 20 5 2
//! tolerance 1e-3
//! in float 1000000 random 0 1
//! in float 4000000 random -3 3
//! out float 1000000
//! value int 100
//! value float 0.5
#define AT(x, y, z) (((z) * n + (y)) * n + (x))
kernel void run(global const float *density, global const float4 *velocity, global float *next,
                int n, float dt) {
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    float3 from = clamp((float3)(x, y, z) - dt * velocity[AT(x, y, z)].xyz, 0.0f, n - 1.001f);
    int3 c = convert_int3(from);
    float3 t = from - convert_float3(c);
    float front =
        mix(mix(density[AT(c.x, c.y, c.z)], density[AT(c.x + 1, c.y, c.z)], t.x),
            mix(density[AT(c.x, c.y + 1, c.z)], density[AT(c.x + 1, c.y + 1, c.z)], t.x), t.y);
    float back = mix(
        mix(density[AT(c.x, c.y, c.z + 1)], density[AT(c.x + 1, c.y, c.z + 1)], t.x),
        mix(density[AT(c.x, c.y + 1, c.z + 1)], density[AT(c.x + 1, c.y + 1, c.z + 1)], t.x), t.y);
    next[AT(x, y, z)] = 0.995f * mix(front, back, t.z);
}
