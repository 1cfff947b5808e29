/* Adds two int8 tensors of different scales and requantises the sum, four channels at a time. */
//! global 24 3136 30
//! in uchar 9031680 random 0 256
//! in uchar 9031680 random 0 256
//! in int 96 random 10000 50000
//! out uchar 9031680
//! value int 31000
//! value int -7
//! value int 16
kernel void run(global const char *branch, global const char *shortcut,
                global const int *branch_scales, global char *out, int shortcut_scale,
                int zero_point, int shift) {
    int slice = get_global_id(0);
    int at =
        (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + slice;
    int4 sum = convert_int4(vload4(at, branch)) * vload4(slice, branch_scales) +
               convert_int4(vload4(at, shortcut)) * shortcut_scale;
    int4 scaled = (sum + (1 << (shift - 1))) >> shift;
    vstore4(convert_char4_sat(max(scaled, 0) + zero_point), at, out);
}
