/* Smoothed-particle densities from the 27 cells around each particle, which are sorted by cell. */
//! global 48000
//! local 100
//! in float 192400 random 0 1
//! in int 8001 ramp 6 5
//! out float 96000
//! value int 20
//! value float 0.9
//! tolerance 1e-4
kernel void run(global const float4 *offsets, global const int *cell_start, global float2 *state,
                int side, float radius) {
    int id = get_global_id(0), cell = id / 6;
    int3 home = (int3)(cell % side, cell / side % side, cell / (side * side));
    float3 p = offsets[id].xyz;
    float density = 0, h2 = radius * radius;
    for (int z = -1; z <= 1; z++)
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++) {
                int3 c = home + (int3)(x, y, z);
                if (any(c < 0) || any(c >= side)) continue;
                int other = (c.z * side + c.y) * side + c.x;
                for (int j = cell_start[other]; j < cell_start[other + 1]; j++) {
                    float3 d = offsets[j].xyz + (float3)(x, y, z) - p;
                    float r2 = dot(d, d);
                    if (r2 < h2) density += offsets[j].w * pown(h2 - r2, 3);
                }
            }
    density *= 315 / (64 * M_PI_F * pown(radius, 9));
    state[id] = (float2)(density, 0.01f * (powr(density / 3, 7) - 1));
}
