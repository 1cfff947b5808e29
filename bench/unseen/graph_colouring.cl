/* A round of Jones-Plassmann: an uncoloured node that outranks its neighbours takes a
 * free colour. */
//! global 400000
//! in int 400001 ramp 9 8
//! in int 3600020 random 0 400000
//! in int 400000 random -20 20
//! out int 400000
uint rank_of(uint v) {
    v = (v ^ v >> 16) * 0x45d9f3bu;
    v = (v ^ v >> 16) * 0x45d9f3bu;
    return v ^ v >> 16;
}
kernel void run(global const int *start, global const int *neighbours, global const int *colours,
                global int *next) {
    int v = get_global_id(0), colour = colours[v];
    if (colour < 0) {
        uint taken = 0, rank = rank_of(v);
        for (int e = start[v]; e < start[v + 1]; e++) {
            int u = neighbours[e], other = colours[u];
            if (other >= 0)
                taken |= 1u << other;
            else if (rank_of(u) > rank)
                goto done;
        }
        colour = 31 - clz(~taken & (taken + 1));
    }
done:
    next[v] = colour;
}
