/* One fast-sweeping pass of travel times over each tile, diagonal by diagonal. */
//! global 960 37
//! local 24 1
//! tolerance 1e-3
//! in float 852480 random 0.5 2
//! out float 852480
#define TILE 24
kernel void run(global const float *slowness, global float *times) {
    local float arrival[TILE + 1][TILE + 1], cost[TILE][TILE];
    int lane = get_local_id(0), width = get_global_size(0);
    int origin = get_group_id(1) * TILE * width + get_group_id(0) * TILE;
    for (int y = 0; y < TILE; y++) cost[y][lane] = slowness[origin + y * width + lane];
    arrival[0][lane + 1] = arrival[lane + 1][0] = lane;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int diagonal = 0; diagonal < 2 * TILE - 1; diagonal++) {
        int y = diagonal - lane;
        if (y >= 0 && y < TILE) {
            float a = arrival[y][lane + 1], b = arrival[y + 1][lane], f = cost[y][lane];
            if (fabs(a - b) >= f)
                arrival[y + 1][lane + 1] = fmin(a, b) + f;
            else
                arrival[y + 1][lane + 1] = 0.5f * (a + b + sqrt(2 * f * f - (a - b) * (a - b)));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int y = 0; y < TILE; y++) times[origin + y * width + lane] = arrival[y + 1][lane + 1];
}
