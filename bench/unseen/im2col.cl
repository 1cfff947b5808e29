/* Unfolds 3x3 patches into columns for a convolution done as a matrix product. */
//! global 200704
//! local 64
//! in float 200704 random -1 1
//! out float 1806336
//! value int 56
//! value int 3
//! value int 1
kernel void run(global const float *image, global float *columns, int side, int window, int pad) {
    int index = get_global_id(0), x = index % side, y = index / side % side,
        channel = index / (side * side);
    columns += (channel * window * window * side + y) * side + x;
    for (int i = 0; i < window; i++) {
        for (int j = 0; j < window; j++) {
            int h = y - pad + i, w = x - pad + j;
            *columns = h >= 0 && w >= 0 && h < side && w < side
                           ? image[(channel * side + h) * side + w]
                           : 0;
            columns += side * side;
        }
    }
}
