/* Every edge pixel votes for the lines through it, with fixed-point sines and atomic counters. */
//! global 640 480
//! local 16 16
//! in uchar 307200 random 0 256
//! in int 360 random -1024 1025
//! out uint 403380
//! value int 640
//! value int 180
//! value int 1120
//! value uchar 249
kernel void run(global const uchar *edges, constant int2 *directions, global uint *votes, int width,
                int angles, int max_distance, uchar threshold) {
    int x = get_global_id(0), y = get_global_id(1);
    if (edges[y * width + x] <= threshold) return;
    int bins = 2 * max_distance + 1;
    for (int angle = 0; angle < angles; angle++) {
        int offset = (x * directions[angle].x + y * directions[angle].y + 512) >> 10;
        atomic_inc(&votes[angle * bins + offset + max_distance]);
    }
}
