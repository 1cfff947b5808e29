/* The leading eigenvector of many 5 by 5 matrices, one row to a work-item. */
//! global 50015
//! local 5
//! tolerance 1e-4
//! in float 250075 random 0.05 1
//! out float 50015
//! value int 20
#define N 5
kernel void run(global const float *matrices, global float *vectors, int iterations) {
    local float current[N], product[N];
    int row = get_local_id(0);
    float entries[N];
    for (int j = 0; j < N; j++) entries[j] = matrices[get_global_id(0) * N + j];
    current[row] = 1;
    for (int i = 0; i < iterations; i++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float sum = 0;
        for (int j = 0; j < N; j++) sum += entries[j] * current[j];
        product[row] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        float norm = 0;
        for (int j = 0; j < N; j++) norm += product[j] * product[j];
        current[row] = sum / sqrt(norm);
    }
    vectors[get_global_id(0)] = current[row];
}
