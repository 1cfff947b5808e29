/* Each kernel has one fault. The comment on its line is the end of the report that it must get.
 *
 * Buffers hold 1,000 ints. `in` is read-only and `scratch` has 256 bytes. `n` is 1,000. The range
 * is 1,000 work-items in groups of 100, or 40 x 25 in groups of 8 x 5 if the name ends in _2d. */
#define ID ((int)get_global_id(0))
#define LID ((int)get_local_id(0))
#define KERNEL(name) kernel void name(global int *out, global int *in, local int *scratch, int n)

// clang-format off
KERNEL(past_the_end) {
    out[ID + 1] = 1; // (999): writes 4 bytes at offset 4000 of argument 0 'out', which has 4000 bytes
}

KERNEL(before_the_start) {
    out[ID] = in[ID - 1]; // (0): reads 4 bytes at offset -4 of argument 1 'in', which has 4000 bytes
}

KERNEL(partly_outside) {
    if (ID == 77) out[0] = vload4(0, in + n - 3).w; // (77): reads 16 bytes at offset 3988 of argument 1 'in', which has 4000 bytes
}

KERNEL(far_away) {
    out[ID + (ID == 333 ? 1L << 40 : 0)] = 1; // (333): writes 4 bytes at offset 4398046512436 of argument 0 'out', which has 4000 bytes
}

KERNEL(in_a_loop) {
    int sum = 0;
    for (global int *p = in + ID; p <= in + n; p += n)
        sum += *p; // (0): reads 4 bytes at offset 4000 of argument 1 'in', which has 4000 bytes
    out[ID] = sum;
}

KERNEL(through_a_select) {
    global int *p = ID % 7 == 3 ? in : out;
    out[ID] = p[ID == 500 ? n : ID]; // (500): reads 4 bytes at offset 4000 of argument 1 'in', which has 4000 bytes
}

KERNEL(through_memory) {
    global int *both[] = {in, out};
    both[ID >= 0 && n][ID + 1] = 1; // (999): writes 4 bytes at offset 4000 of argument 0 'out', which has 4000 bytes
}

KERNEL(through_an_integer) {
    *(global int *)(((ulong)out ^ (n - 1000)) + 4 * ID + 4) = 1; // (999): writes 4 bytes at offset 4000 of argument 0 'out', which has 4000 bytes
}

KERNEL(through_null) {
    global int *p = ID == 5 ? 0 : out;
    p[ID] = 1; // (5): writes 4 bytes at offset 20 of a null pointer
}

KERNEL(into_read_only) {
    if (ID > 40) in[ID] = 1; // (41): writes 4 bytes at offset 164 of argument 1 'in', which is read-only
}

KERNEL(atomic) {
    atomic_inc(out + 2 * ID); // (500): atomically changes 4 bytes at offset 4000 of argument 0 'out', which has 4000 bytes
}

KERNEL(local_argument) {
    scratch[LID] = 1; // (64): writes 4 bytes at offset 256 of argument 2 'scratch', which has 256 bytes
}

KERNEL(local_variable) {
    local int tile[100], next[100];
    tile[LID] = next[LID] = ID;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ID] = next[LID] + tile[LID + 1]; // (99): reads 4 bytes at offset 400 of local variable 'tile', which has 400 bytes
}

constant int primes[] = {2, 3, 5, 7};
KERNEL(constant_variable) {
    out[ID] = primes[ID % 5]; // (4): reads 4 bytes at offset 16 of constant variable 'primes', which has 16 bytes
}

global int totals[3];
KERNEL(global_variable) {
    if (ID < 4) totals[ID] = 1; // (3): writes 4 bytes at offset 12 of global variable 'totals', which has 12 bytes
}

static void put(int *to, int index) {
    to[index] = 1; // (8): writes 4 bytes at offset 32 of private variable 'counts', which has 32 bytes
}

KERNEL(private_variable) {
    int counts[8] = {0};
    put(counts, ID % 9);
    out[ID] = counts[n & 7];
}

KERNEL(evident_index) {
    int pair[2] = {n, n}, *p = pair;
    out[ID] = p[2]; // (0): reads 4 bytes at offset 8 of private variable 'pair', which has 8 bytes
}

KERNEL(early_return) {
    if (ID >= 950) return;
    barrier(CLK_LOCAL_MEM_FENCE); // (950): barrier divergence: others of its work-group wait here, and it does not
    out[ID] = 1;
}

KERNEL(uneven_trips) {
    for (int i = 0; i < 3 + (ID == 200); i++)
        barrier(CLK_LOCAL_MEM_FENCE); // (201): barrier divergence: others of its work-group wait here, and it does not
}

KERNEL(rows_2d) {
    int x = get_global_id(0), y = get_global_id(1);
    out[x == 37 && y == 13 ? n : y * 40 + x] = 1; // (37, 13): writes 4 bytes at offset 4000 of argument 0 'out', which has 4000 bytes
}

KERNEL(groups_2d) {
    int x = get_global_id(0), y = get_global_id(1);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[x * 25 + y + (x == 21 && y == 18) * n] = 1; // (21, 18): writes 4 bytes at offset 6172 of argument 0 'out', which has 4000 bytes
}
