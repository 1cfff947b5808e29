/* Gradient-corrected demosaicing of 16-bit Bayer data, with mirrored borders. */
//! global 1302 870
//! local 14 6
//! in uchar 2254866 random 0 256
//! out uchar 9019464
//! value int 1297
//! value int 869
inline int mirror(int i, int n) { return i < 0 ? -i : i >= n ? 2 * n - 2 - i : i; }
#define P(dx, dy) (int)raw[mirror(y + (dy), height) * width + mirror(x + (dx), width)]
kernel void run(global const ushort *raw, global ushort4 *rgba, int width, int height) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    int c = P(0, 0), h1 = P(-1, 0) + P(1, 0), v1 = P(0, -1) + P(0, 1), h2 = P(-2, 0) + P(2, 0),
        v2 = P(0, -2) + P(0, 2);
    int d = P(-1, -1) + P(1, -1) + P(-1, 1) + P(1, 1);
    int cross = (4 * c + 2 * (h1 + v1) - h2 - v2) / 8,
        checker = (12 * c + 4 * d - 3 * (h2 + v2)) / 16;
    int along = (10 * c + 8 * h1 - 2 * (h2 + d) + v2) / 16,
        across = (10 * c + 8 * v1 - 2 * (v2 + d) + h2) / 16;
    int4 out;
    if (y % 2 == 0)
        out = x % 2 == 0 ? (int4)(c, cross, checker, 65535) : (int4)(along, c, across, 65535);
    else
        out = x % 2 == 0 ? (int4)(across, c, along, 65535) : (int4)(checker, cross, c, 65535);
    rgba[y * width + x] = convert_ushort4_sat(out);
}
