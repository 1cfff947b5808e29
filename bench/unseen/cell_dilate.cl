/* Grey dilation by a structuring element, on a column-major image with a flat range. */
//! global 140272
//! local 176
//! in float 140160 random 0 1
//! in float 169 random -0.4 1
//! out float 140160
//! value int 219
//! value int 640
//! value int 13
kernel void run(global const float *image, constant float *element, global float *dilated, int rows,
                int columns, int side) {
    int id = get_global_id(0), i = id % rows, j = id / rows;
    if (j >= columns) return;
    float most = 0;
    for (int a = 0; a < side; a++) {
        int y = i - side / 2 + a;
        if (y >= 0 && y < rows)
            for (int b = 0; b < side; b++) {
                int x = j - side / 2 + b;
                if (x >= 0 && x < columns && element[a * side + b] > 0) {
                    float value = image[x * rows + y];
                    if (value > most) most = value;
                }
            }
    }
    dilated[i * columns + j] = most;
}
