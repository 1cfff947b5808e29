/* One pass of a Voronoi diagram by jump flooding, with seeds as pairs of shorts. */
//! global 645 490
//! local 15 10
//! in uint 310569 random 0 4294967296
//! out uint 310569
//! value int 643
//! value int 483
//! value int 16
kernel void run(global const short2 *in, global short2 *out, int width, int height, int step) {
    int2 p = (int2)(get_global_id(0), get_global_id(1));
    if (p.x >= width || p.y >= height) return;
    short2 nearest = (short2)(-1);
    int least = INT_MAX;
    for (int dy = -step; dy <= step; dy += step)
        for (int dx = -step; dx <= step; dx += step) {
            int2 q = p + (int2)(dx, dy);
            if (q.x < 0 || q.y < 0 || q.x >= width || q.y >= height) continue;
            short2 seed = in[q.y * width + q.x] >> (short)6;
            if (seed.x < 0) continue;
            int2 d = convert_int2(seed) - p;
            int distance = mad24(d.x, d.x, mul24(d.y, d.y));
            if (distance < least) least = distance, nearest = seed;
        }
    out[p.y * width + p.x] = nearest;
}
