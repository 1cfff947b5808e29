/* Depth-to-space rearrangement of a half-precision tensor, from a flat index. */
//! global 4915200
//! local 256
//! in uchar 9830400 random 40 70
//! out uint 2457600
//! value int 320
//! value int 240
//! value int 2
//! value float 0.5
kernel void run(global const half *in, global half *out, int width, int height, int factor,
                float gain) {
    int index = get_global_id(0), out_width = width * factor, out_height = height * factor;
    int x = index % out_width, y = index / out_width % out_height;
    int channel = index / (out_width * out_height);
    int plane = (channel * factor + y % factor) * factor + x % factor;
    vstore_half(gain * vload_half((plane * height + y / factor) * width + x / factor, in), index,
                out);
}
