/* The input transform of Winograd's F(4x4, 3x3), a 6x6 tile in private arrays for
 * each work-item. */
//! global 200 363
//! local 8 3
//! tolerance 1e-4
//! in float 1098075 random -1 1
//! out float 2561328
//! value int 55
//! value int 14
void transform(const float *d, int step, float *t) {
    t[0] = 4 * d[0] - 5 * d[2 * step] + d[4 * step];
    t[step] = -4 * (d[step] + d[2 * step]) + d[3 * step] + d[4 * step];
    t[2 * step] = 4 * (d[step] - d[2 * step]) - d[3 * step] + d[4 * step];
    t[3 * step] = 2 * (d[3 * step] - d[step]) - d[2 * step] + d[4 * step];
    t[4 * step] = 2 * (d[step] - d[3 * step]) - d[2 * step] + d[4 * step];
    t[5 * step] = 4 * d[step] - 5 * d[3 * step] + d[5 * step];
}
kernel void run(global const float *in, global float *v, int side, int across) {
    int tile = get_global_id(0), channel = get_global_id(1), tiles = across * across,
        channels = get_global_size(1);
    if (tile >= tiles) return;
    int x0 = tile % across * 4 - 1, y0 = tile / across * 4 - 1;
    float d[36], t[36];
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < 6; j++) {
            int x = x0 + j, y = y0 + i;
            d[i * 6 + j] = x >= 0 && y >= 0 && x < side && y < side
                               ? in[(channel * side + y) * side + x]
                               : 0.0f;
        }
    for (int j = 0; j < 6; j++) transform(d + j, 6, t + j);
    for (int i = 0; i < 6; i++) transform(t + 6 * i, 1, d + 6 * i);
    for (int k = 0; k < 36; k++) v[(k * channels + channel) * tiles + tile] = d[k];
}
