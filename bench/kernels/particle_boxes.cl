/* Double-precision forces between particles of neighbouring boxes, as structures in
 * local memory. */
//! global 6144 | 262144
//! local 128
//! tolerance 1e-9
//! in double 19200 random 0.1 1 | 819200
//! in int 432 random 0 48 | 18432 0 2048
//! out double 19200 | 819200
//! value double 0.5
#define PER_BOX 100
typedef struct {
    double v, x, y, z;
} Particle;

kernel void run(global const Particle *particles, global const int *neighbours,
                global Particle *forces, double alpha) {
    local Particle others[PER_BOX];
    int box = get_group_id(0), t = get_local_id(0);
    Particle force = {0, 0, 0, 0};
    for (int k = 0; k < 9; k++) {
        if (t < PER_BOX) others[t] = particles[neighbours[box * 9 + k] * PER_BOX + t];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < PER_BOX) {
            Particle own = particles[box * PER_BOX + t];
            for (int j = 0; j < PER_BOX; j++) {
                double r2 = own.v + others[j].v -
                            (own.x * others[j].x + own.y * others[j].y + own.z * others[j].z);
                double potential = exp(-2 * alpha * alpha * r2);
                force.v += potential;
                force.x += 2 * potential * (own.x - others[j].x);
                force.y += 2 * potential * (own.y - others[j].y);
                force.z += 2 * potential * (own.z - others[j].z);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t < PER_BOX) forces[box * PER_BOX + t] = force;
}
