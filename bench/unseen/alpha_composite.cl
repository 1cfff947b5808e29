/* Blends one 4K RGBA layer over another with a global opacity. */
//! global 3840 2160
//! in uchar 33177600 random 0 256
//! in uchar 33177600 random 0 256
//! out uchar 33177600
//! value uint 200
inline uint4 divide_by_255(uint4 v) { return (v + 128 + ((v + 128) >> 8)) >> 8; }

kernel void run(global const uchar4 *front, global const uchar4 *back, global uchar4 *out,
                uint opacity) {
    int at = mad24((int)get_global_id(1), (int)get_global_size(0), (int)get_global_id(0));
    uint4 source = convert_uint4(front[at]), target = convert_uint4(back[at]);
    uint alpha = source.w * opacity / 255;
    source.w = 255;
    out[at] = convert_uchar4_sat(divide_by_255(source * alpha + target * (255 - alpha)));
}
