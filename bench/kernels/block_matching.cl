/* Sums of absolute differences for motion search: each work-item tries one of 11x11 shifts. */
//! global 121 44 36 | 121 480 270
//! local 121 1 1
//! in uchar 101376 random 0 256 | 8294400
//! in uchar 101376 random 0 256 | 8294400
//! out uint 95832 | 7840800
//! value int 352 | 3840
//! value int 288 | 2160
kernel void run(global const uchar *frame, global const uchar *reference, global ushort *sums,
                int width, int height) {
    int shift = get_global_id(0), bx = get_global_id(1), by = get_global_id(2);
    int dx = shift % 11 - 5, dy = shift / 11 - 5;
    ushort sum = 0;
    for (int y = by * 8; y < by * 8 + 8; y++)
        for (int x = bx * 8; x < bx * 8 + 8; x++)
            sum += abs_diff(
                frame[y * width + x],
                reference[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)]);
    sums[(by * get_global_size(1) + bx) * 121 + shift] = sum;
}
