/* Labels the connected foreground regions inside each tile by spreading the least label. */
//! global 640 480
//! local 16 16
//! in uchar 307200 random 0 256
//! out int 307200
//! value int 128
#define TILE 16
kernel void run(global const uchar *picture, global int *labels, int threshold) {
    local int tile[TILE][TILE];
    local int changed;
    int x = get_local_id(0), y = get_local_id(1);
    int pixel = get_global_id(1) * get_global_size(0) + get_global_id(0);
    bool foreground = picture[pixel] >= threshold;
    int label = foreground ? pixel : INT_MAX;
    while (true) {
        tile[y][x] = label;
        if (x == 0 && y == 0) changed = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (foreground) {
            int least = label;
            if (x > 0) least = min(least, tile[y][x - 1]);
            if (x < TILE - 1) least = min(least, tile[y][x + 1]);
            if (y > 0) least = min(least, tile[y - 1][x]);
            if (y < TILE - 1) least = min(least, tile[y + 1][x]);
            if (least < label) {
                label = least;
                atomic_or(&changed, 1);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        int again = changed;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!again) break;
    }
    labels[pixel] = foreground ? label : -1;
}
