/* The weight of a spanning forest of each of a few graphs, by union-find over sorted edges. */
//! global 11
//! in int 660000 random 0 20000
//! in uint 30000 ramp 3 3
//! out int 220000
//! out uint 11
//! value int 20000
//! value int 30000
int find_root(global int *parents, int node) {
    while (parents[node] != node) {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    return node;
}

kernel void run(global const int2 *edges, global const uint *weights, global int *forests,
                global uint *totals, int nodes, int edge_count) {
    int graph = get_global_id(0), trees = nodes;
    global int *parents = forests + graph * nodes;
    for (int node = 0; node < nodes; node++) parents[node] = node;
    uint total = 0;
    for (int e = 0; e < edge_count && trees > 1; e++) {
        int2 edge = edges[graph * edge_count + e];
        int a = find_root(parents, edge.x), b = find_root(parents, edge.y);
        if (a == b) continue;
        parents[max(a, b)] = min(a, b);
        total += weights[e];
        trees--;
    }
    totals[graph] = total;
}
