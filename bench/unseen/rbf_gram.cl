/* The Gaussian kernel matrix of two sets of feature vectors, in local tiles. */
//! global 640 496
//! local 16 16
//! tolerance 1e-4
//! in float 47616 random -1 1
//! in float 61440 random -1 1
//! out float 317440
//! value int 96
//! value float 0.01
#define TILE 16
kernel void run(global const float *samples, global const float *supports, global float *gram,
                int features, float gamma) {
    local float rows[TILE][TILE + 1], columns[TILE][TILE + 1];
    int tx = get_local_id(0), ty = get_local_id(1), row = get_global_id(1);
    float squared = 0;
    for (int base = 0; base < features; base += TILE) {
        rows[ty][tx] = samples[row * features + base + tx];
        columns[ty][tx] = supports[(get_group_id(0) * TILE + ty) * features + base + tx];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TILE; k++) {
            float apart = rows[ty][k] - columns[tx][k];
            squared = mad(apart, apart, squared);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    gram[row * get_global_size(0) + get_global_id(0)] = exp(-gamma * squared);
}
