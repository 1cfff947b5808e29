/* Floyd-Steinberg dithering of strips, with each row two pixels behind the row above. */
//! global 2800
//! local 28
//! in uchar 1120000 random 0 256
//! out uchar 1120000
#define WIDTH 400
#define ROWS 28
kernel void run(global const uchar *grey, global uchar *dots) {
    local short errors[ROWS + 1][WIDTH + 2];
    int row = get_local_id(0), origin = get_global_id(0) * WIDTH;
    for (int x = row; x < WIDTH + 2; x += ROWS) errors[0][x] = 0;
    errors[row + 1][0] = errors[row + 1][WIDTH + 1] = 0;
    for (int time = 0; time < WIDTH + 2 * (ROWS - 1); time++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int x = time - 2 * row;
        if (x >= 0 && x < WIDTH) {
            int carried = 7 * errors[row + 1][x] + errors[row][x] + 5 * errors[row][x + 1] +
                          3 * errors[row][x + 2];
            int wanted = grey[origin + x] + carried / 16, shown = wanted > 127 ? 255 : 0;
            errors[row + 1][x + 1] = wanted - shown;
            dots[origin + x] = shown;
        }
    }
}
