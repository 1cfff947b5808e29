/* Thresholds tiles of an image in parallel; the first work-item run-length codes each tile. */
//! global 1600 1200
//! local 16 8
//! in uchar 1920000 random 0 256
//! out uchar 1920000
//! out int 15000
//! value int 240
#define TILE 128
kernel void run(global const uchar *image, global uchar *runs, global int *run_counts,
                int threshold) {
    local uchar bright[TILE], lengths[TILE];
    local int count;
    int id = get_local_id(1) * get_local_size(0) + get_local_id(0);
    int tile = get_group_id(1) * get_num_groups(0) + get_group_id(0);
    bright[id] = image[get_global_id(1) * get_global_size(0) + get_global_id(0)] >= threshold;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
        int n = 0, start = 0;
        for (int i = 1; i <= TILE; i++) {
            if (i < TILE && bright[i] == bright[start]) continue;
            lengths[n++] = (i - start - 1) | bright[start] << 7;
            start = i;
        }
        run_counts[tile] = count = n;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < count) runs[tile * TILE + id] = lengths[id];
}
