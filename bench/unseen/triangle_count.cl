/* Common neighbours of the ends of each edge, by merging two sorted lists. */
//! global 100096
//! local 128
//! in int 20001 ramp 24 20
//! in int 480100 ramp 3 3
//! in int 200006 random 0 20000
//! out int 100003
//! value int 100003
kernel void run(global const int *start, global const int *neighbours, global const int2 *edges,
                global int *common, int edge_count) {
    int e = get_global_id(0);
    if (e >= edge_count) return;
    int2 edge = edges[e];
    int i = start[edge.x], i_end = start[edge.x + 1], j = start[edge.y], j_end = start[edge.y + 1];
    int first_u = 3 * i, first_v = 3 * j, found = 0;
    while (i < i_end && j < j_end) {
        int u = neighbours[i] - first_u, v = neighbours[j] - first_v;
        if (u == v) found++;
        if (u <= v) i++;
        if (u >= v) j++;
    }
    common[e] = found;
}
