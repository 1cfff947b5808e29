/* One PageRank iteration that pulls rank along incoming links, with each group's total change. */
//! global 150016
//! local 128
//! tolerance 1e-4
//! in int 150002 ramp 10 10
//! in int 1500030 random 0 150001
//! in int 150001 random 1 20
//! in float 150001 random 0.2 2
//! out float 150001
//! out float 1172
//! scratch 512
//! value int 150001
//! value float 0.85
kernel void run(global const int *starts, global const int *sources, global const int *degrees,
                global const float *ranks, global float *next, global float *changes,
                local float *sums, int pages, float damping) {
    int page = get_global_id(0), id = get_local_id(0);
    sums[id] = 0;
    if (page < pages) {
        float incoming = 0;
        for (int link = starts[page]; link < starts[page + 1]; link++)
            incoming += ranks[sources[link]] / degrees[sources[link]];
        next[page] = 1 - damping + damping * incoming;
        sums[id] = fabs(next[page] - ranks[page]);
    }
    for (int span = get_local_size(0) / 2; span > 0; span >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < span) sums[id] += sums[id + span];
    }
    if (id == 0) changes[get_group_id(0)] = sums[0];
}
