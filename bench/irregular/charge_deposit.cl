/* Spreads the charge of particles over the four nearest grid nodes, with float atomics. */
//! global 120064
//! local 256
//! tolerance 1e-4
//! in float 240002 random 0 298.9
//! in float 120001 random -1 1
//! out float 90000
//! value int 120001
//! value int 300
void add_float(volatile global float *target, float amount) {
    volatile global uint *bits = (volatile global uint *)target;
    uint expected, seen = atomic_or(bits, 0);
    do {
        expected = seen;
        seen = atomic_cmpxchg(bits, expected, as_uint(as_float(expected) + amount));
    } while (seen != expected);
}

kernel void run(global const float2 *positions, global const float *charges, global float *grid,
                int count, int width) {
    int particle = get_global_id(0);
    if (particle >= count) return;
    float2 cell, part = fract(positions[particle], &cell);
    float charge = charges[particle];
    global float *node = grid + (int)cell.y * width + (int)cell.x;
    add_float(node, charge * (1 - part.x) * (1 - part.y));
    add_float(node + 1, charge * part.x * (1 - part.y));
    add_float(node + width, charge * (1 - part.x) * part.y);
    add_float(node + width + 1, charge * part.x * part.y);
}
