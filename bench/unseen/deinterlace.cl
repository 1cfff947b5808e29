/* Edge-directed deinterlacing of an HD byte plane, limited by the motion between fields. */
//! global 1920 1080
//! local 32 4
//! in uchar 2073600 random 0 256
//! in uchar 2073600 random 0 256
//! in uchar 2073600 random 0 256
//! out uchar 2073600
//! value int 1920
//! value int 1080
//! value int 1
int edge_score(global const uchar *p, int pitch, int j) {
    return abs_diff(p[-pitch - 1 + j], p[pitch - 1 - j]) + abs_diff(p[-pitch + j], p[pitch - j]) +
           abs_diff(p[-pitch + 1 + j], p[pitch + 1 - j]);
}
kernel void run(global const uchar *before, global const uchar *now, global const uchar *after,
                global uchar *out, int width, int height, int parity) {
    int x = get_global_id(0), y = get_global_id(1), i = mad24(y, width, x);
    if ((y & 1) != parity || x < 2 || x >= width - 2 || y < 1 || y >= height - 1) {
        out[i] = now[i];
        return;
    }
    int above = now[i - width], below = now[i + width];
    int guess = hadd(above, below), score = edge_score(now + i, width, 0) - 1;
    for (int j = -1; j <= 1; j += 2) {
        int other = edge_score(now + i, width, j);
        if (other < score) {
            score = other;
            guess = (now[i - width + j] + now[i + width - j]) >> 1;
        }
    }
    int middle = rhadd(before[i], after[i]);
    int motion = max((int)abs_diff(before[i], after[i]) / 2,
                     (int)(abs(before[i - width] - above) + abs(before[i + width] - below)) / 2);
    out[i] = convert_uchar_sat(clamp(guess, middle - motion, middle + motion));
}
