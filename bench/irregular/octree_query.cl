/* Counts the occupied cells of an implicit octree that lie inside each query box. */
//! global 12007
//! in uchar 37449 random 0 256
//! in int 36021 random 0 48
//! in int 36021 random 2 24
//! out int 12007
#define DEPTH 6
typedef struct {
    int node;
    uchar x, y, z, size;
} Visit;

kernel void run(global const uchar *children, global const int *corners, global const int *extents,
                global int *counts) {
    int query = get_global_id(0);
    int3 low = vload3(query, corners), high = low + vload3(query, extents);
    Visit stack[8 * DEPTH];
    int top = 0, count = 0;
    stack[top++] = (Visit){0, 0, 0, 0, 1 << DEPTH};
    while (top > 0) {
        Visit visit = stack[--top];
        int size = visit.size / 2;
        for (uint mask = children[visit.node]; mask; mask &= mask - 1) {
            int child = 31 - clz(mask & -mask);
            int3 at = (int3)(visit.x, visit.y, visit.z) +
                      (int3)(child & 1, child >> 1 & 1, child >> 2) * size;
            if (any(at >= high) || any(at + size <= low)) continue;
            if (size == 1)
                count++;
            else
                stack[top++] = (Visit){visit.node * 8 + 1 + child, at.x, at.y, at.z, size};
        }
    }
    counts[query] = count;
}
