/* The FAST corner test on bytes: a ring of 16 pixels as two bit masks, after a quick rejection. */
//! global 1920 1080
//! local 32 8
//! in uchar 2073600 random 0 256
//! out uchar 2073600
//! out int 1
//! value int 1920
//! value int 1080
//! value int 70
constant char2 ring[16] = {(char2)(0, 3),  (char2)(1, 3),   (char2)(2, 2),   (char2)(3, 1),
                           (char2)(3, 0),  (char2)(3, -1),  (char2)(2, -2),  (char2)(1, -3),
                           (char2)(0, -3), (char2)(-1, -3), (char2)(-2, -2), (char2)(-3, -1),
                           (char2)(-3, 0), (char2)(-3, 1),  (char2)(-2, 2),  (char2)(-1, 3)};
bool has_arc(uint mask) {
    mask |= mask << 16;
    for (int i = 0; i < 16; i++)
        if ((mask >> i & 511) == 511) return true;
    return false;
}
kernel void run(global const uchar *image, global uchar *scores, volatile global int *corners,
                int width, int height, int threshold) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x < 3 || y < 3 || x >= width - 3 || y >= height - 3) return;
    global const uchar *p = image + y * width + x;
    int centre = *p, score = 0;
    if (abs(p[3] - centre) <= threshold && abs(p[-3] - centre) <= threshold) return;
    uint brighter = 0, darker = 0;
    for (int i = 0; i < 16; i++) {
        int d = p[ring[i].y * width + ring[i].x] - centre;
        brighter |= (d > threshold) << i;
        darker |= (d < -threshold) << i;
        score += abs(d);
    }
    if ((popcount(brighter) >= 9 && has_arc(brighter)) ||
        (popcount(darker) >= 9 && has_arc(darker))) {
        scores[y * width + x] = score >> 4;
        atomic_inc(corners);
    }
}
