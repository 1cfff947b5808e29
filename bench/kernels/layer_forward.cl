/* A perceptron's weighted inputs, summed down the columns of each tile with a modulo test. */
//! global 16 262144 | 16 1048576
//! local 16 16
//! tolerance 1e-4
//! in float 262145 random 0 1 | 1048577
//! in float 4456465 random -1 1 | 17825809
//! out float 262144 | 1048576
//! scratch 64
//! scratch 1024
//! value int 16
kernel void run(global const float *input, global const float *weights, global float *partial,
                local float *nodes, local float *products, int hidden) {
    int tx = get_local_id(0), ty = get_local_id(1), block = get_group_id(1);
    int node = 16 * block + ty + 1;
    if (tx == 0) nodes[ty] = input[node];
    barrier(CLK_LOCAL_MEM_FENCE);
    products[ty * 16 + tx] = weights[(hidden + 1) * node + tx + 1] * nodes[ty];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int span = 2; span <= 16; span *= 2) {
        if (ty % span == 0) products[ty * 16 + tx] += products[(ty + span / 2) * 16 + tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (tx == 0) partial[block * hidden + ty] = products[ty];
}
