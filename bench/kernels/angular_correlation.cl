/* Bins the dot products of all pairs of points by binary search, into a local histogram. */
//! global 1024 | 262144
//! local 64
//! in int 3072 random -100 100 | 786432
//! in int 33 ramp 1250 600
//! out uint 528 | 135168
//! value int 1024
kernel void run(global const int *points, constant int *edges, global uint *histograms, int n) {
    local uint bins[33];
    int i = get_global_id(0), t = get_local_id(0);
    if (t < 33) bins[t] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    int3 own = vload3(i, points);
    for (int j = 0; j < n; j++) {
        int3 products = own * vload3(j, points);
        int closeness = products.x + products.y + products.z + 20000, low = 0, high = 33;
        while (high > low + 1) {
            int middle = (low + high) / 2;
            if (closeness < edges[middle])
                high = middle;
            else
                low = middle;
        }
        if (j != i) atomic_inc(&bins[low]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < 33) histograms[get_group_id(0) * 33 + t] = bins[t];
}
