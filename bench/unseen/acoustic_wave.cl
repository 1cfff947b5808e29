/* One time step of a seismic wave, eighth order in space, with a register queue along z. */
//! global 192 160
//! local 32 8
//! tolerance 1e-4
//! in float 1344000 random -1 1
//! in float 1344000 random -1 1
//! in float 1344000 random 0.01 0.1
//! out float 1344000
//! value int 32
#define RADIUS 4
constant float weights[RADIUS + 1] = {-8.541667f, 1.6f, -0.2f, 0.0253968f, -0.0017857f};

kernel void run(global const float *restrict now, global const float *restrict before,
                global const float *restrict speed, global float *restrict after, int depth) {
    int row = get_global_size(0) + 2 * RADIUS, plane = row * (get_global_size(1) + 2 * RADIUS);
    int at = RADIUS * plane + (get_global_id(1) + RADIUS) * row + get_global_id(0) + RADIUS;
    float line[2 * RADIUS + 1];
    for (int i = 1; i <= 2 * RADIUS; i++) line[i] = now[at + (i - 1 - RADIUS) * plane];
    for (int z = 0; z < depth; z++, at += plane) {
        for (int i = 0; i < 2 * RADIUS; i++) line[i] = line[i + 1];
        line[2 * RADIUS] = now[at + RADIUS * plane];
        float laplacian = weights[0] * line[RADIUS];
        for (int r = 1; r <= RADIUS; r++)
            laplacian += weights[r] * (now[at - r] + now[at + r] + now[at - r * row] +
                                       now[at + r * row] + line[RADIUS - r] + line[RADIUS + r]);
        after[at] = 2 * line[RADIUS] - before[at] + speed[at] * laplacian;
    }
}
