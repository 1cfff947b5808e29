/* Huffman code lengths for each block: the group counts, and one work-item builds the tree. */
//! global 38400
//! local 64
//! in uchar 600000 random 0 64
//! out uchar 38400
//! value int 1000
#define SYMBOLS 64
#define NODES (2 * SYMBOLS - 1)
kernel void run(global const uchar *text, global uchar *lengths, int block) {
    local uint weights[NODES];
    local uchar parents[NODES], order[SYMBOLS];
    int id = get_local_id(0);
    weights[id] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = id; i < block; i += SYMBOLS)
        atomic_inc(weights + text[get_group_id(0) * block + i]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            int at = symbol;
            for (; at > 0 && weights[order[at - 1]] > weights[symbol]; at--)
                order[at] = order[at - 1];
            order[at] = symbol;
        }
        int leaf = 0, inner = SYMBOLS;
        for (int node = SYMBOLS; node < NODES; node++) {
            uint sum = 0;
            for (int side = 0; side < 2; side++) {
                bool take_leaf =
                    leaf < SYMBOLS && (inner == node || weights[order[leaf]] <= weights[inner]);
                int child = take_leaf ? order[leaf++] : inner++;
                parents[child] = node;
                sum += weights[child];
            }
            weights[node] = sum;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    int depth = 0;
    for (int node = id; node != NODES - 1; node = parents[node]) depth++;
    lengths[get_global_id(0)] = depth;
}
