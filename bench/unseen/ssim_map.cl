/* Structural similarity of two grey pictures over 7 by 7 windows, from local tiles. */
//! global 864 480
//! local 32 8
//! tolerance 1e-3
//! in uchar 409920 random 0 256
//! in uchar 409920 random 30 220
//! out float 409920
//! value int 854
//! value int 480
#define RADIUS 3
#define TILE_W (32 + 2 * RADIUS)
#define TILE_H (8 + 2 * RADIUS)
constant float window[7] = {0.0366f, 0.1113f, 0.2167f, 0.2708f, 0.2167f, 0.1113f, 0.0366f};

kernel void run(global const uchar *reference, global const uchar *distorted, global float *ssim,
                int width, int height) {
    local float2 tile[TILE_H][TILE_W];
    int lx = get_local_id(0), ly = get_local_id(1);
    int left = get_group_id(0) * 32 - RADIUS, top = get_group_id(1) * 8 - RADIUS;
    for (int j = ly; j < TILE_H; j += 8)
        for (int i = lx; i < TILE_W; i += 32) {
            int at = clamp(top + j, 0, height - 1) * width + clamp(left + i, 0, width - 1);
            tile[j][i] = (float2)(reference[at], distorted[at]) / 255.0f;
        }
    barrier(CLK_LOCAL_MEM_FENCE);
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    float2 mean = 0, square = 0;
    float product = 0;
    for (int j = 0; j <= 2 * RADIUS; j++)
        for (int i = 0; i <= 2 * RADIUS; i++) {
            float weight = window[j] * window[i];
            float2 pair = tile[ly + j][lx + i];
            mean += weight * pair;
            square += weight * pair * pair;
            product += weight * pair.x * pair.y;
        }
    float2 variance = square - mean * mean;
    float covariance = product - mean.x * mean.y;
    ssim[y * width + x] = (2 * mean.x * mean.y + 1e-4f) * (2 * covariance + 9e-4f) /
                          ((dot(mean, mean) + 1e-4f) * (variance.x + variance.y + 9e-4f));
}
