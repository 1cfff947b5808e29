/* A face detector's stage: rectangle features on an integral image, leaving at the
 * first failure. */
//! global 632 472
//! local 8 8
//! in int 332800 ramp 9 500
//! in uchar 512 random 0 10
//! in float 192 random -1 1
//! out uchar 298304
//! value int 650
//! value int 8
typedef struct {
    float threshold, left, right;
} Stump;
int area(global const int *sum, int pitch, uchar4 r) {
    global const int *p = sum + r.y * pitch + r.x;
    return p[0] - p[r.z + 1] - p[(r.w + 1) * pitch] + p[(r.w + 1) * pitch + r.z + 1];
}
kernel void run(global const int *sum, constant uchar4 *rectangles, constant Stump *stumps,
                global uchar *reached, int pitch, int stages) {
    int x = get_global_id(0), y = get_global_id(1), stage;
    global const int *window = sum + y * pitch + x;
    for (stage = 0; stage < stages; stage++) {
        float votes = 0, even = 0;
        for (int f = stage * 8; f < stage * 8 + 8; f++) {
            int value = area(window, pitch, rectangles[2 * f]) -
                        2 * area(window, pitch, rectangles[2 * f + 1]);
            votes += value < stumps[f].threshold * 200 ? stumps[f].left : stumps[f].right;
            even += stumps[f].left + stumps[f].right;
        }
        if (2 * votes < even) break;
    }
    reached[y * get_global_size(0) + x] = stage;
}
