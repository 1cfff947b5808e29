/* Video frames to packed RGB in fixed point: half-resolution chroma in, three bytes a pixel out. */
//! global 1920 1080 | 3840 2160
//! in uchar 3110400 random 0 256 | 12441600
//! out uchar 6220800 | 24883200
//! value int 1920 | 3840
//! value int 1080 | 2160
kernel void run(global const uchar *frame, global uchar *rgb, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    global const uchar *chroma = frame + mad24(height + y / 2, width, x & ~1);
    int luma = 298 * max(frame[mad24(y, width, x)] - 16, 0) + 128, u = chroma[0] - 128,
        v = chroma[1] - 128;
    global uchar *pixel = rgb + 3 * mad24(y, width, x);
    pixel[0] = convert_uchar_sat((luma + 409 * v) >> 8);
    pixel[1] = convert_uchar_sat((luma - 100 * u - 208 * v) >> 8);
    pixel[2] = convert_uchar_sat((luma + 516 * u) >> 8);
}
