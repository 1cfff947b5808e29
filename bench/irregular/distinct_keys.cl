/* Counts the distinct keys of each block with an open-addressed set in local memory. */
//! global 96000
//! local 96
//! in uint 700000 random 1 1500
//! out uint 1000
//! value int 700
#define SLOTS 1024
kernel void run(global const uint *keys, global uint *counts, int block) {
    local uint table[SLOTS], distinct;
    int id = get_local_id(0), size = get_local_size(0), group = get_group_id(0);
    for (int i = id; i < SLOTS; i += size) table[i] = 0;
    if (id == 0) distinct = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = id; i < block; i += size) {
        uint key = keys[group * block + i];
        for (uint slot = key * 2654435761u >> 22;; slot = (slot + 1) % SLOTS) {
            uint held = atomic_cmpxchg(table + slot, 0, key);
            if (held == 0) atomic_inc(&distinct);
            if (held == 0 || held == key) break;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) counts[group] = distinct;
}
