/* Counts the solutions of the n-queens problem under each placing of the first three queens. */
//! global 12 12 12
//! out uint 1728
//! value int 12
kernel void run(global uint *solutions, int n) {
    uint board = (1u << n) - 1, columns[16], left[16], right[16], untried[16];
    uint c = 0, l = 0, r = 0, count = 0;
    for (int row = 0; row < 3; row++) {
        uint queen = 1u << get_global_id(row);
        if (queen & (c | l | r)) return;
        c |= queen;
        l = (l | queen) << 1;
        r = (r | queen) >> 1;
    }
    int row = 3;
    columns[row] = c;
    left[row] = l;
    right[row] = r;
    untried[row] = board & ~(c | l | r);
    while (row >= 3) {
        if (!untried[row]) {
            row--;
            continue;
        }
        uint queen = untried[row] & -untried[row];
        untried[row] ^= queen;
        if (row == n - 1) {
            count++;
            continue;
        }
        columns[row + 1] = columns[row] | queen;
        left[row + 1] = (left[row] | queen) << 1;
        right[row + 1] = (right[row] | queen) >> 1;
        row++;
        untried[row] = board & ~(columns[row] | left[row] | right[row]);
    }
    solutions[(get_global_id(2) * n + get_global_id(1)) * n + get_global_id(0)] = count;
}
