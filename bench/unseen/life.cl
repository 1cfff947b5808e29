/* Conway's game on a torus of bytes. */
//! global 2039 1531
//! in uchar 3121709 random 0 2
//! out uchar 3121709
//! value int 2039
//! value int 1531
kernel void run(global const uchar *cells, global uchar *next, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1), count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx || dy) count += cells[(y + dy + h) % h * w + (x + dx + w) % w];
    next[y * w + x] = count == 3 || (count == 2 && cells[y * w + x]);
}
