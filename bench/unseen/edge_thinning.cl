/* Canny's suppression of non-maxima, by direction, with two thresholds. */
//! global 1501 1003
//! in uchar 3021030 random 0 256
//! in uchar 1510515 random 0 4
//! out uchar 1510515
//! value int 1503
//! value int 9000
//! value int 24000
kernel void run(global const short *magnitude, global const uchar *direction, global uchar *edges,
                int pitch, int low, int high) {
    int at = mad24((int)get_global_id(1) + 1, pitch, (int)get_global_id(0) + 1);
    ushort m = abs(magnitude[at]), a, b;
    if (m < low) {
        edges[at] = 0;
        return;
    }
    switch (direction[at]) {
    case 0:
        a = abs(magnitude[at - 1]);
        b = abs(magnitude[at + 1]);
        break;
    case 1:
        a = abs(magnitude[at - pitch + 1]);
        b = abs(magnitude[at + pitch - 1]);
        break;
    case 2:
        a = abs(magnitude[at - pitch]);
        b = abs(magnitude[at + pitch]);
        break;
    default: a = abs(magnitude[at - pitch - 1]); b = abs(magnitude[at + pitch + 1]);
    }
    edges[at] = m > a && m >= b ? (m > high ? 255 : 128) : 0;
}
