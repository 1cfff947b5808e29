/* Distances from queries to product-quantised vectors through a look-up table in local memory. */
//! global 2048 10
//! local 256 1
//! tolerance 1e-4
//! in float 640 random -1 1
//! in float 16384 random -1 1
//! in uchar 1600048 random 0 256
//! out float 1000030
//! value int 100003
#define PARTS 16
#define CENTROIDS 256
kernel void run(global const float4 *queries, global const float4 *codebook,
                global const uchar *codes, global float *distances, int count) {
    local float table[PARTS][CENTROIDS];
    int centroid = get_local_id(0), query = get_global_id(1);
    for (int part = 0; part < PARTS; part++) {
        float4 d = queries[query * PARTS + part] - codebook[part * CENTROIDS + centroid];
        table[part][centroid] = dot(d, d);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < count; i += get_global_size(0)) {
        float sum = 0;
        for (int part = 0; part < PARTS; part++) sum += table[part][codes[i * PARTS + part]];
        distances[query * count + i] = sum;
    }
}
