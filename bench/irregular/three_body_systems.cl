/* Integrates many softened three-body systems in double precision, one body to a work-item. */
//! global 3003
//! local 3
//! tolerance 1e-8
//! in double 9009 random -1 1
//! in double 3003 random 0.5 2
//! out double 9009
//! value int 150
//! value double 0.004
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void run(global const double *positions, global const double *masses, global double *final,
                int steps, double dt) {
    local double4 bodies[3];
    int body = get_local_id(0), id = get_global_id(0);
    double3 position = vload3(id, positions), velocity = 0.3 * position.yzx;
    for (int i = 0; i < steps; i++) {
        bodies[body] = (double4)(position, masses[id]);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 1; k < 3; k++) {
            double4 other = bodies[(body + k) % 3];
            double3 apart = other.xyz - position;
            double squared = dot(apart, apart) + 0.1;
            velocity += apart * (dt * other.w / (squared * sqrt(squared)));
        }
        position += dt * velocity;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    vstore3(position, id, final);
}
