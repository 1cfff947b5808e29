/* The cheapest path down a grid, twenty rows per launch, in groups of 250. */
//! global 238250 | 2381000
//! local 250
//! in int 4000000 random 0 10 | 40000000
//! in int 200000 random 0 100 | 2000000
//! out int 200000 | 2000000
//! value int 200000 | 2000000
//! value int 20
//! scratch 1000
//! scratch 1000
kernel void run(global const int *wall, global const int *start, global int *result, int columns,
                int rows, local int *previous, local int *best) {
    int tx = get_local_id(0), size = get_local_size(0);
    int x = get_group_id(0) * (size - 2 * rows) - rows + tx;
    bool inside = x >= 0 && x < columns, computed = false;
    int west = x > 0 ? tx - 1 : tx, east = x < columns - 1 ? tx + 1 : tx;
    if (inside) previous[tx] = start[x];
    for (int i = 0; i < rows; i++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        computed = inside && tx > i && tx < size - 1 - i;
        if (computed)
            best[tx] =
                min(min(previous[west], previous[east]), previous[tx]) + wall[i * columns + x];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (computed) previous[tx] = best[tx];
    }
    if (computed) result[x] = best[tx];
}
