/* One relaxation of all shortest paths through a given node. */
//! global 2100 2100
//! local 20 5
//! in uint 4410000 random 1 200
//! out uint 4410000
//! out uint 4410000
//! value uint 2100
//! value uint 777
kernel void run(global const uint *distance, global uint *shorter, global uint *via, uint n,
                uint k) {
    uint x = get_global_id(0), y = get_global_id(1);
    uint through = distance[y * n + k] + distance[k * n + x];
    if (through < distance[y * n + x]) {
        shorter[y * n + x] = through;
        via[y * n + x] = k;
    }
}
