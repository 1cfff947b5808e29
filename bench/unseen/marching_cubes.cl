/* Classifies the cells of a 16-bit volume against a level, and counts each group's vertices. */
//! global 160 160 126
//! local 4 4 2
//! in uint 1645984 random 0 4294967296
//! in uchar 256 random 0 16
//! out uchar 3225600
//! out int 100800
//! value int 161
//! value int 6000
kernel void run(global const ushort *volume, constant uchar *vertex_counts, global uchar *cases,
                global int *totals, int side, int level) {
    local int total;
    int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    bool first = get_local_id(0) == 0 && get_local_id(1) == 0 && get_local_id(2) == 0;
    if (first) total = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint kind = 0;
    for (int corner = 0; corner < 8; corner++) {
        int i = ((z + (corner >> 2)) * side + y + (corner >> 1 & 1)) * side + x +
                ((corner ^ corner >> 1) & 1);
        kind |= (uint)(volume[i] < level) << corner;
    }
    cases[(z * (side - 1) + y) * (side - 1) + x] = kind;
    if (kind != 0 && kind != 255) atomic_add(&total, vertex_counts[kind]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first)
        totals[(get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) +
               get_group_id(0)] = total;
}
