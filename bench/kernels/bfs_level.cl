/* One level of breadth-first search, with a quarter of the nodes on the frontier. */
//! global 1000192 | 8000000
//! local 256
//! in int 1000001 ramp 6 5 | 8000001
//! in int 6000010 random 0 1000000 | 48000010 0 8000000
//! in uchar 1000000 random 0 4 | 8000000
//! in uchar 1000000 random 0 2 | 8000000
//! out uchar 1000000 | 8000000
//! value int 1000000 | 8000000
kernel void run(global const int *first_edge, global const int *edges, global const uchar *level,
                global const uchar *visited, global uchar *reached, int nodes) {
    int node = get_global_id(0);
    if (node < nodes && level[node] == 0) {
        for (int i = first_edge[node]; i < first_edge[node + 1]; i++) {
            int neighbour = edges[i];
            if (!visited[neighbour]) reached[neighbour] = 1;
        }
    }
}
