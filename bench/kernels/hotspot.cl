/* Two steps of a chip's heat equation in local tiles that overlap by a halo. */
//! global 1344 1344 | 5344 5344
//! local 16 16
//! tolerance 1e-4
//! in float 1000000 random 320 340 | 16000000
//! in float 1000000 random 0 1 | 16000000
//! out float 1000000 | 16000000
//! value int 1000 | 4000
//! value int 2
#define SIDE 16
kernel void run(global const float *temperature, global const float *power, global float *result,
                int n, int steps) {
    local float current[SIDE][SIDE], next[SIDE][SIDE];
    int tx = get_local_id(0), ty = get_local_id(1), inner = SIDE - 2 * steps;
    int x = get_group_id(0) * inner - steps + tx, y = get_group_id(1) * inner - steps + ty;
    bool inside = x >= 0 && x < n && y >= 0 && y < n, computed = false;
    float heat = 0;
    if (inside) {
        current[ty][tx] = temperature[y * n + x];
        heat = power[y * n + x];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int west = x > 0 ? tx - 1 : tx, east = x < n - 1 ? tx + 1 : tx;
    int north = y > 0 ? ty - 1 : ty, south = y < n - 1 ? ty + 1 : ty;
    for (int i = 0; i < steps; i++) {
        computed = inside && tx > i && tx < SIDE - 1 - i && ty > i && ty < SIDE - 1 - i;
        if (computed) {
            float t = current[ty][tx];
            next[ty][tx] =
                t +
                0.1f * (heat + (current[south][tx] + current[north][tx] - 2 * t) * 0.7f +
                        (current[ty][east] + current[ty][west] - 2 * t) * 0.6f + (300 - t) * 0.01f);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i == steps - 1) break;
        if (computed) current[ty][tx] = next[ty][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (computed) result[y * n + x] = next[ty][tx];
}
