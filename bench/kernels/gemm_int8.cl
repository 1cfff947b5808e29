/* A quantised matrix product: signed bytes four at a time, summed in 32 bits and scaled back. */
//! global 500 197 | 4000 1576
//! in uchar 100864 random 0 256 | 806912
//! in uchar 256000 random 0 256 | 2048000
//! out uchar 98500 | 6304000
//! value int 128
kernel void run(global const char4 *activations, global const char4 *weights, global char *output,
                int depth) {
    int column = get_global_id(0), row = get_global_id(1), columns = get_global_size(0);
    int4 sums = 0;
    for (int k = 0; k < depth; k++)
        sums += convert_int4(activations[row * depth + k]) *
                convert_int4(weights[k * columns + column]);
    output[row * columns + column] = convert_char_sat((sums.x + sums.y + sums.z + sums.w) >> 11);
}
