/* What the vectoriser must make of common idioms. Each `//?` line gives options for `sorrel build`,
 * then a pattern that the whole report on the next kernel must match. */

//? --tier quick => ^bounded: pack of 16 x 1 [^:]*$
kernel void bounded(global float *out, global const float *in, int n) {
    int i = get_global_id(0);
    if (i < n) out[i] = 2 * in[i];
}

//? --global 512,512 => ^product: pack of (32|64) x (4|8) [^:]*$
kernel void product(global float *c, global const float *a, global const float *b, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
    c[y * n + x] = sum;
}

//? --global 4096 => ^clamped: pack of [^:]*$
//? --tier quick => reports.cl:23:[0-9]+: gather if a run-time test
kernel void clamped(global float *out, global const float *in) {
    int x = get_global_id(0);
    float centre = in[x];
    out[x] = centre + in[max(x - 1, 0)];
}

//? --tier quick => ^four_components: pack of [^:]*$
kernel void four_components(global float4 *out, global const float4 *in) {
    out[get_global_id(0)] = in[get_global_id(0)].wzyx + 1;
}

//? --global 512,512 --arg n=512 => ^column_major: pack of [^:]*$
kernel void column_major(global float *out, global const float *in, int n) {
    int at = get_global_id(0) * n + get_global_id(1);
    out[at] = in[at] + 1;
}

//? --global 65536 => ^bytes: pack of [0-9]+ x 1 \(64 lanes[^:]*$
kernel void bytes(global uchar *out, global const uchar *in) {
    out[get_global_id(0)] = max(in[get_global_id(0)], in[get_global_id(0) + 1]);
}

//? --tier quick => ^private_array: pack of [^:]*$
kernel void private_array(global int *out, int n) {
    int table[300];
    for (int i = 0; i < n; i++) table[i] = out[get_global_id(0) + i];
    out[get_global_id(0)] = table[n / 2];
}

//? --local 8,8 => ^short_rows: pack of (32|64) x 1 [^:]*$
kernel void short_rows(global float *out) {
    local float tile[8][8];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = out[get_group_id(0) * 64 + y * 8 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_group_id(0) * 64 + y * 8 + x] = tile[x][y];
}

//? --tier tuned => ^sparse_rows: one lane.*reports.cl:63:[0-9]+: one lane: as a gather
kernel void sparse_rows(global float *y, global const int *starts, global const int *columns,
                        global const float *x) {
    float sum = 0;
    for (int i = starts[get_global_id(0)]; i < starts[get_global_id(0) + 1]; i++)
        sum += x[columns[i]] * x[i];
    y[get_global_id(0)] = sum;
}

/* An estimate of the reciprocal would miss relaxed division's 2.5 ulp, and differ between tiers. */
//? -cl-fast-relaxed-math --global 2 --assembly => vdivps
kernel void relaxed_division(global float8 *out, global const float8 *in) {
    out[get_global_id(0)] /= in[get_global_id(0)];
}

/* Each loop indexes a small array, but unrolling all of them would never end. */
//? --tier tuned => ^long_nest: [a-z]
kernel void long_nest(global int *out) {
    int bins[8] = {0};
    for (int i = 0; i < 4000; i++)
        for (int j = 0; j < 4000; j++) bins[(i + j) & 7] += out[i ^ j];
    out[get_global_id(0)] = bins[3];
}

/* LLVM makes (x >> 3) & -2 of the doubled group id, which is still the same in all lanes. */
//? --local 16 --global 80 => ^doubled_group: pack of 16 x 1 [^:]*$
kernel void doubled_group(global float *out, global const float *in) {
    int place = get_group_id(0) * 2;
    out[get_global_id(0)] = in[(place + get_global_id(1)) * 1000];
}

//? --global 1 --distinct-buffers => ^lone_sum: one lane.*: the iterations of this loop are the lanes
kernel void lone_sum(global float *out, global const float *in) {
    float sum = 0;
    for (int i = 0; i < 1000; i++) sum += exp(in[i]);
    *out = sum;
}

//? --tier quick => ^asks_of_all_components: pack of [^:]*$
//? --global 4096 => ^asks_of_all_components: pack of [^:]*$
kernel void asks_of_all_components(global int *out, global const int2 *in) {
    int2 at = in[get_global_id(0)];
    out[get_global_id(0)] = all(at >= 0) + any(at > 99);
}

//? --global 4096 => ^joins_bytes: pack of [0-9]+ x 1 [(]4 lanes
kernel void joins_bytes(global uchar16 *out, global const uchar16 *in, uint choice, int n) {
    uchar16 sum = 0;
    for (int k = 0; k < n; k++)
        if (choice >> k & 1) sum ^= sum + in[k * 4096 + get_global_id(0)];
    out[get_global_id(0)] = sum;
}

//? --global 1 => the iterations of this loop are the lanes
kernel void alone_with_math(global float *restrict out, global const float *restrict in, int n) {
    for (int i = 0; i < n; i++) out[i] = exp(in[i]);
}

//? --global 4096 --local 64 => ^inserts_into_a_set: pack of
kernel void inserts_into_a_set(global uint *table, global const uint *keys, global uint *count) {
    uint key = keys[get_global_id(0)];
    for (uint slot = key % 1024;; slot = (slot + 1) % 1024) {
        uint held = atomic_cmpxchg(table + slot, 0, key);
        if (held == 0) atomic_inc(count);
        if (held == 0 || held == key) break;
    }
}

//? --tier quick => ^waits_for_itself: pack of (64|128) x 1
kernel void waits_for_itself(global float *out, int n) {
    float x = get_global_id(0);
    for (int i = 0; i < n; i++) x = (x * x + 0.25f) * x + 0.5f;
    out[get_global_id(0)] = x;
}

//? --global 1020,1020 --local 10,10 => ^ported: pack of .*across work-groups
//? --global 1024,1024 --local 32,8 => ^ported: pack of .*across work-groups
kernel void ported(global float *out, global const float *in, int width) {
    int x = get_group_id(0) * get_local_size(0) + get_local_id(0);
    int y = get_group_id(1) * get_local_size(1) + get_local_id(1);
    out[y * width + x] = 2 * in[y * width + x];
}
