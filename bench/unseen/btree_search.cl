/* Descends a 32-ary search tree, one group to a query and one key to a work-item. */
//! global 1280000
//! local 32
//! in int 32769 ramp 100 90
//! in int 40000 random 100 3276000
//! out int 40000
kernel void run(global const int *keys, global const int *queries, global int *answers) {
    local int next;
    int t = get_local_id(0), query = queries[get_group_id(0)], node = 0;
    for (int span = 1024; span > 0; span /= 32) {
        if (keys[node + t * span] <= query && keys[node + (t + 1) * span] > query)
            next = node + t * span;
        barrier(CLK_LOCAL_MEM_FENCE);
        node = next;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) answers[get_group_id(0)] = node;
}
