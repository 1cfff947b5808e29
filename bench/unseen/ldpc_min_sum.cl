/* Layered min-sum decoding of a quasi-cyclic parity-check code, one work-group for each word. */
//! global 20736
//! local 81
//! in uchar 497664 random 0 256
//! in int 72 random 0 81
//! out uchar 497664
//! value int 4
#define LIFT 81
#define COLUMNS 24
#define LAYERS 12
#define DEGREE 6
kernel void run(global const char *received, constant int *shifts, global uchar *bits,
                int iterations) {
    local short belief[COLUMNS * LIFT];
    local char message[LAYERS][DEGREE][LIFT];
    int check = get_local_id(0), base = get_group_id(0) * COLUMNS * LIFT;
    for (int c = 0; c < COLUMNS; c++) belief[c * LIFT + check] = received[base + c * LIFT + check];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int iteration = 0; iteration < iterations; iteration++)
        for (int layer = 0; layer < LAYERS; layer++) {
            int at[DEGREE], incoming[DEGREE], least = 127, second = 127, parity = 0;
            for (int e = 0; e < DEGREE; e++) {
                int column = (5 * layer + 7 * e) % COLUMNS;
                at[e] = column * LIFT + (check + shifts[layer * DEGREE + e]) % LIFT;
                incoming[e] = belief[at[e]] - (iteration ? message[layer][e][check] : 0);
                int magnitude = abs(incoming[e]);
                second = min(second, max(least, magnitude));
                least = min(least, magnitude);
                parity ^= incoming[e] < 0;
            }
            for (int e = 0; e < DEGREE; e++) {
                int magnitude = ((int)abs(incoming[e]) == least ? second : least) * 3 / 4;
                int reply = parity ^ (incoming[e] < 0) ? -magnitude : magnitude;
                message[layer][e][check] = reply;
                belief[at[e]] = incoming[e] + reply;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    for (int c = 0; c < COLUMNS; c++) bits[base + c * LIFT + check] = belief[c * LIFT + check] < 0;
}
