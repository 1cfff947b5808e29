/* Moves charged particles by the relativistic Boris method, with fields from the nearest cell. */
//! global 600064
//! local 128
//! tolerance 1e-4
//! in float 2400000 random 0 31.9
//! in float 2400000 random -2 2
//! in float 262144 random -1 1
//! out float 2400000
//! out float 2400000
//! value int 600000
//! value float 0.05
#define CELLS 32
typedef struct {
    float4 electric, magnetic;
} Field;

kernel void run(global const float4 *positions, global const float4 *momenta,
                global const Field *fields, global float4 *new_positions,
                global float4 *new_momenta, int count, float dt) {
    int id = get_global_id(0);
    if (id >= count) return;
    float4 position = positions[id], momentum = momenta[id];
    int3 cell = convert_int3(position.xyz);
    Field field = fields[(cell.z * CELLS + cell.y) * CELLS + cell.x];
    float kick = 0.5f * dt * momentum.w; /* w holds the ratio of charge to mass. */
    float3 u = momentum.xyz + kick * field.electric.xyz;
    float3 t = kick * rsqrt(1 + dot(u, u)) * field.magnetic.xyz;
    u += cross(u + cross(u, t), 2 * t / (1 + dot(t, t))) + kick * field.electric.xyz;
    position.xyz += dt * rsqrt(1 + dot(u, u)) * u;
    new_positions[id] = position;
    new_momenta[id] = (float4)(u, momentum.w);
}
