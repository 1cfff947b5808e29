/* The length of the shortest route from the centre to a goal in each of many small mazes. */
//! global 3000
//! local 20
//! in uchar 675000 random 0 100
//! in int 3000 random 0 225
//! out int 3000
//! value int 72
#define SIDE 15
#define CELLS (SIDE * SIDE)
constant int step_x[4] = {1, 0, -1, 0}, step_y[4] = {0, 1, 0, -1};

kernel void run(global const uchar *heights, global const int *goals, global int *lengths,
                int wall) {
    int maze = get_global_id(0), head = 0, tail = 0, result = -1;
    uchar queue[CELLS];
    short steps[CELLS];
    for (int i = 0; i < CELLS; i++) steps[i] = -1;
    queue[tail++] = CELLS / 2;
    steps[CELLS / 2] = 0;
    while (head < tail) {
        int cell = queue[head++];
        if (cell == goals[maze]) {
            result = steps[cell];
            break;
        }
        for (int way = 0; way < 4; way++) {
            int x = cell % SIDE + step_x[way], y = cell / SIDE + step_y[way], next = y * SIDE + x;
            if (x < 0 || x >= SIDE || y < 0 || y >= SIDE) continue;
            if (steps[next] >= 0 || heights[maze * CELLS + next] >= wall) continue;
            steps[next] = steps[cell] + 1;
            queue[tail++] = next;
        }
    }
    lengths[maze] = result;
}
