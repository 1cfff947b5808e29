/* The vector updates of a conjugate-gradient step, fused with partial sums of the residual norm. */
//! global 16384
//! local 256
//! tolerance 1e-10
//! in double 600011 random -1 1
//! in double 600011 random -1 1
//! in double 600011 random -1 1
//! in double 600011 random -1 1
//! out double 600011
//! out double 600011
//! out double 64
//! value double 0.37
//! value int 600011
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define GROUP 256
kernel void run(global const double *x, global const double *residual,
                global const double *direction, global const double *product, global double *next_x,
                global double *next_residual, global double *norms, double alpha, int n) {
    local double sums[GROUP];
    int id = get_local_id(0);
    double sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        double r = residual[i] - alpha * product[i];
        next_x[i] = x[i] + alpha * direction[i];
        next_residual[i] = r;
        sum += r * r;
    }
    sums[id] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int span = GROUP / 2; span > 0; span /= 2) {
        if (id < span) sums[id] += sums[id + span];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0) norms[get_group_id(0)] = sums[0];
}
