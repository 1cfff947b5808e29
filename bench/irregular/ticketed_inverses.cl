/* Modular inverses by Euclid's algorithm; work-items draw their tasks from a local counter. */
//! global 1536
//! local 48
//! in uint 64032 random 1 4294967291
//! out uint 64032
//! value int 2001
//! value uint 4294967291
kernel void run(global const uint *residues, global uint *inverses, int tasks, uint modulus) {
    local int next_ticket;
    if (get_local_id(0) == 0) next_ticket = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int ticket; (ticket = atomic_inc(&next_ticket)) < tasks;) {
        size_t task = get_group_id(0) * tasks + ticket;
        long a = modulus, b = residues[task], previous = 0, factor = 1;
        while (b) {
            long quotient = a / b, rest = a % b, next = previous - quotient * factor;
            a = b;
            b = rest;
            previous = factor;
            factor = next;
        }
        inverses[task] = previous < 0 ? previous + modulus : previous;
    }
}
