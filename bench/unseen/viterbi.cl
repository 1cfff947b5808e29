/* The likeliest path through 45 hidden states, one sequence to a group, traced back by one item. */
//! global 5400
//! local 45
//! in float 2025 random -8 0
//! in float 900 random -8 0
//! in uchar 12000 random 0 20
//! out uchar 540000
//! out uchar 12000
//! scratch 360
//! value int 100
kernel void run(global const float *transition, global const float *emission,
                global const uchar *observed, global uchar *from, global uchar *path,
                local float *scores, int length) {
    int s = get_local_id(0), states = get_local_size(0), sequence = get_group_id(0);
    local float *old = scores, *new = scores + states;
    observed += sequence * length;
    from += sequence * length * states;
    old[s] = emission[observed[0] * states + s];
    for (int t = 1; t < length; t++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float best = -INFINITY;
        int winner = 0;
        for (int r = 0; r < states; r++) {
            float score = old[r] + transition[r * states + s];
            if (score > best) best = score, winner = r;
        }
        new[s] = best + emission[observed[t] * states + s];
        from[t * states + s] = winner;
        local float *swap = old;
        old = new;
        new = swap;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (s != 0) return;
    for (int r = 1; r < states; r++)
        if (old[r] > old[s]) s = r;
    for (int t = length - 1; t >= 0; t--) {
        path[sequence * length + t] = s;
        s = from[t * states + s];
    }
}
