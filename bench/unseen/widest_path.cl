/* One round of widest-path relaxation over an edge list of structures, with global atomics. */
//! global 2000128
//! local 256
//! in uint 6000009 random 0 300000
//! in uint 300000 random 0 300000
//! out uint 300000
//! out int 1
//! value uint 2000003
typedef struct {
    uint from, to, capacity;
} Edge;
kernel void run(global const Edge *edges, global const uint *width, global uint *next,
                global int *changed, uint edge_count) {
    size_t e = get_global_id(0);
    if (e < edge_count) {
        Edge edge = edges[e];
        uint through = min(width[edge.from], edge.capacity);
        if (through > width[edge.to]) {
            atomic_max(&next[edge.to], through);
            *changed = 1;
        }
    }
}
