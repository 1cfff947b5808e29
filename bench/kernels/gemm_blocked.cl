/* A tuned-library matrix product: local tiles, and a 4x4 block of float4 sums in each work-item. */
//! global 128 128 | 1024 1024
//! local 8 8
//! tolerance 1e-3
//! in float 262144 random -1 1 | 16777216
//! in float 262144 random -1 1 | 16777216
//! out float 262144 | 16777216
//! value int 512 | 4096
#define TILE 32
#define DEPTH 16
kernel __attribute__((reqd_work_group_size(8, 8, 1))) void
run(global const float4 *restrict a, global const float4 *restrict b, global float4 *c, int n) {
    local float4 ta[DEPTH * TILE / 4], tb[DEPTH * TILE / 4];
    int x = get_local_id(0), y = get_local_id(1);
    float4 sums[4] = {0, 0, 0, 0};
    for (int base = 0; base < n; base += DEPTH) {
#pragma unroll
        for (int k = y * 2; k < y * 2 + 2; k++) {
            ta[k * 8 + x] = a[(base + k) * (n / 4) + get_group_id(0) * 8 + x];
            tb[k * 8 + x] = b[(base + k) * (n / 4) + get_group_id(1) * 8 + x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < DEPTH; k++) {
            float4 va = ta[k * 8 + x], vb = tb[k * 8 + y];
            sums[0] = mad(va, vb.x, sums[0]);
            sums[1] = mad(va, vb.y, sums[1]);
            sums[2] = mad(va, vb.z, sums[2]);
            sums[3] = mad(va, vb.w, sums[3]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int i = 0; i < 4; i++)
        c[(get_global_id(1) * 4 + i) * (n / 4) + get_global_id(0)] = sums[i];
}
