/* The bit masks of non-maximum suppression: each box against a block of 64 in local memory. */
//! global 6016 94
//! local 64 1
//! in float 30000 random 1 100
//! out uint 1128000
//! value int 6000
//! value float 0.3
//! tolerance 1e-12
typedef struct {
    float x, y, width, height, score;
} Box;
float overlap(Box a, Box b) {
    float w = fmax(fmin(a.x + a.width, b.x + b.width) - fmax(a.x, b.x), 0);
    float h = fmax(fmin(a.y + a.height, b.y + b.height) - fmax(a.y, b.y), 0);
    return w * h / (a.width * a.height + b.width * b.height - w * h);
}
kernel void run(global const Box *boxes, global ulong *masks, int count, float threshold) {
    local Box block[64];
    int row = get_group_id(1), column = get_group_id(0), id = get_local_id(0);
    if (row > column) return;
    int rows = min(count - row * 64, 64), columns = min(count - column * 64, 64);
    if (id < columns) block[id] = boxes[column * 64 + id];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < rows) {
        Box mine = boxes[row * 64 + id];
        ulong mask = 0;
        for (int i = row == column ? id + 1 : 0; i < columns; i++)
            if (overlap(mine, block[i]) > threshold) mask |= 1ul << i;
        masks[(row * 64 + id) * get_num_groups(0) + column] = mask;
    }
}
