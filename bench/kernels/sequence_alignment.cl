/* Needleman-Wunsch blocks, swept by anti-diagonals in groups of 16. */
//! global 65536 | 1048576
//! local 16
//! in int 1048576 random -4 6 | 16777216
//! out int 1048576 | 16777216
//! value int 3
#define SIDE 16
kernel void run(global const int *similarity, global int *scores, int penalty) {
    local int score[SIDE + 1][SIDE + 1], match[SIDE][SIDE];
    int t = get_local_id(0), base = get_group_id(0) * SIDE * SIDE;
    for (int row = 0; row < SIDE; row++) match[row][t] = similarity[base + row * SIDE + t];
    if (t == 0) score[0][0] = 0;
    score[t + 1][0] = score[0][t + 1] = -penalty * (t + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int diagonal = 0; diagonal < 2 * SIDE - 1; diagonal++) {
        int x = t + 1, y = diagonal - t + 1;
        if (y >= 1 && y <= SIDE)
            score[y][x] = max(score[y - 1][x - 1] + match[y - 1][x - 1],
                              max(score[y][x - 1], score[y - 1][x]) - penalty);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int row = 0; row < SIDE; row++) scores[base + row * SIDE + t] = score[row + 1][t + 1];
}
