/* Maps each pixel through a blend of the contrast tables of its four nearest tiles. */
//! global 1920 1080
//! local 32 8
//! in uchar 2073600 random 0 256
//! in uchar 36864 random 0 256
//! out uchar 2073600
//! value int 120
//! value int 16
//! value int 9
kernel void run(global const uchar *in, global const uchar *tables, global uchar *out, int tile,
                int across, int down) {
    int x = get_global_id(0), y = get_global_id(1), at = mad24(y, (int)get_global_size(0), x);
    int px = max(x - tile / 2, 0), py = max(y - tile / 2, 0);
    int x0 = px / tile, y0 = py / tile, x1 = min(x0 + 1, across - 1), y1 = min(y0 + 1, down - 1);
    int wx = px - x0 * tile, wy = py - y0 * tile;
    global const uchar *entry = tables + in[at];
    int top = entry[(y0 * across + x0) * 256] * (tile - wx) + entry[(y0 * across + x1) * 256] * wx;
    int bottom =
        entry[(y1 * across + x0) * 256] * (tile - wx) + entry[(y1 * across + x1) * 256] * wx;
    out[at] = (top * (tile - wy) + bottom * wy + tile * tile / 2) / (tile * tile);
}
