/* Edge strength of a grey byte image whose sides divide by nothing. */
//! global 3001 1999 | 6007 4001
//! in uchar 5998999 random 0 256 | 24034007
//! out uchar 5998999 | 24034007
kernel void run(global const uchar *image, global uchar *edges) {
    int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
    if (x < 1 || y < 1 || x >= width - 1 || y >= get_global_size(1) - 1) return;
    global const uchar *p = image + y * width + x;
    int gx = p[1 - width] + 2 * p[1] + p[1 + width] - p[-1 - width] - 2 * p[-1] - p[width - 1];
    int gy =
        p[width - 1] + 2 * p[width] + p[width + 1] - p[-1 - width] - 2 * p[-width] - p[1 - width];
    edges[y * width + x] = convert_uchar_sat((abs(gx) + abs(gy)) / 4);
}
