/* Molecular forces over neighbour lists, with float4 positions gathered from memory. */
//! global 24576 | 393216
//! local 128
//! tolerance 1e-3
//! in float 98304 random 0 20 | 1572864
//! in int 1572864 random 0 24576 | 25165824 0 393216
//! out float 98304 | 1572864
//! value int 64
//! value float 150
kernel void run(global const float4 *positions, global const int *neighbours, global float4 *forces,
                int count, float cutoff2) {
    uint atom = get_global_id(0), atoms = get_global_size(0);
    float4 own = positions[atom], force = 0;
    for (int j = 0; j < count; j++) {
        float3 delta = own.xyz - positions[neighbours[j * atoms + atom]].xyz;
        float r2 = dot(delta, delta) + 1;
        if (r2 < cutoff2) {
            float inverse2 = 1 / r2, inverse6 = inverse2 * inverse2 * inverse2;
            force.xyz += delta * inverse2 * inverse6 * (1.5f * inverse6 - 2);
        }
    }
    forces[atom] = force;
}
