/* The potential of atoms within a cut-off, on a 3D lattice in 8x2x8 groups. */
//! global 40 40 40 | 120 120 120
//! local 8 2 8
//! tolerance 1e-3
//! in float 1200 random 0 20 | 1200 0 60
//! out float 64000 | 1728000
//! value int 300
//! value float 36
kernel void run(global const float4 *atoms, global float *lattice, int count, float cutoff2) {
    int i = get_global_id(0), j = get_global_id(1), k = get_global_id(2);
    float energy = 0;
    for (int a = 0; a < count; a++) {
        float dx = atoms[a].x - 0.5f * i, dy = atoms[a].y - 0.5f * j, dz = atoms[a].z - 0.5f * k;
        float r2 = dx * dx + dy * dy + dz * dz;
        if (r2 < cutoff2) {
            float s = 1 - r2 / cutoff2;
            energy += atoms[a].w * rsqrt(r2) * s * s;
        }
    }
    lattice[(k * get_global_size(1) + j) * get_global_size(0) + i] = energy;
}
