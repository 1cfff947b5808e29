/* Semi-global matching along rows: a group to a row, a work-item to each of 48 disparities. */
//! global 48 375
//! local 48 1
//! in uchar 11178000 random 0 64
//! out uchar 22356000
//! value int 621
//! value int 7
//! value int 60
#define DISPARITIES 48
kernel void run(global const uchar *costs, global ushort *sums, int width, int small_penalty,
                int large_penalty) {
    local ushort previous[DISPARITIES + 2];
    local int least[2];
    int d = get_local_id(0);
    size_t row = get_global_id(1) * width * DISPARITIES;
    previous[d + 1] = 0;
    if (d == 0) previous[0] = previous[DISPARITIES + 1] = 30000, least[0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int x = 0; x < width; x++) {
        int floor = least[x & 1];
        int best = min(min((int)previous[d + 1], floor + large_penalty),
                       min(previous[d], previous[d + 2]) + small_penalty);
        ushort cost = costs[row + x * DISPARITIES + d] + best - floor;
        if (d == 0) least[~x & 1] = INT_MAX;
        barrier(CLK_LOCAL_MEM_FENCE);
        previous[d + 1] = cost;
        atomic_min(&least[~x & 1], cost);
        sums[row + x * DISPARITIES + d] = add_sat(sums[row + x * DISPARITIES + d], cost);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
