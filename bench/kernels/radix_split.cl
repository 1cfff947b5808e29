/* Sorts blocks of keys by their low four bits: four keys an item, and a local scan for each bit. */
//! global 65536 | 2097152
//! local 128
//! in uint 262144 random 0 4294967295 | 8388608
//! out uint 262144 | 8388608
//! scratch 2048
uint exclusive_scan(local uint *memory, uint value, uint *total) {
    int size = get_local_size(0), at = get_local_id(0) + size;
    memory[at - size] = 0;
    memory[at] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int distance = 1; distance < size; distance *= 2) {
        uint addend = memory[at - distance];
        barrier(CLK_LOCAL_MEM_FENCE);
        memory[at] += addend;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *total = memory[2 * size - 1];
    return memory[at - 1];
}

kernel void run(global const uint4 *keys, global uint4 *sorted, local uint *memory) {
    uint t = get_local_id(0);
    uint4 key = keys[get_global_id(0)];
    for (uint bit = 0; bit < 4; bit++) {
        uint4 clear = ~key >> bit & 1;
        uint4 before = (uint4)(0, clear.x, clear.x + clear.y, clear.x + clear.y + clear.z);
        uint total;
        before += exclusive_scan(memory, before.w + clear.w, &total);
        uint4 rank = select(total + 4 * t + (uint4)(0, 1, 2, 3) - before, before, clear != 0);
        barrier(CLK_LOCAL_MEM_FENCE);
        memory[rank.x] = key.x;
        memory[rank.y] = key.y;
        memory[rank.z] = key.z;
        memory[rank.w] = key.w;
        barrier(CLK_LOCAL_MEM_FENCE);
        key = vload4(t, memory);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    sorted[get_global_id(0)] = key;
}
