/* The first stage of BLAS's iamax, with an offset and an increment as arguments. */
//! global 8192
//! local 64
//! in float 3000020 random -9 9
//! out float 128
//! out uint 128
//! value int 3000017
//! value int 3
//! value int 1
#define GROUP 64
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
run(const global float *restrict x, global float *largest, global uint *where, const int n,
    const int offset, const int step) {
    local float values[GROUP];
    local uint indices[GROUP];
    const int lid = get_local_id(0), group = get_group_id(0), groups = get_num_groups(0);
    float most = 0;
    uint index = 0;
    int id = group * GROUP + lid;
    while (id < n) {
        float value = fabs(x[id * step + offset]);
        if (value > most) {
            most = value;
            index = id;
        }
        id += GROUP * groups;
    }
    values[lid] = most;
    indices[lid] = index;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int s = GROUP / 2; s > 0; s = s >> 1) {
        if (lid < s && values[lid + s] > values[lid]) {
            values[lid] = values[lid + s];
            indices[lid] = indices[lid + s];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lid == 0) {
        largest[group] = values[0];
        where[group] = indices[0];
    }
}
