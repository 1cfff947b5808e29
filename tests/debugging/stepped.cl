static int twice(int v) {
    int r = v * 2;
    return r;
}
kernel void run(global int *out, int n) {
    local int tile[4];
    int id = get_global_id(0);
    float4 v = (float4)(id, 1, 2, 3);
    int squares[3] = {0, 1, n * n};
    tile[id] = twice(id + 20);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = tile[3 - id] + squares[id % 3] + v.x;
}
