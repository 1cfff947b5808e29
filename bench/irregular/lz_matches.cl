/* The longest earlier match, within a sliding window, at each position of a text. */
//! global 30080
//! local 128
//! in uchar 30011 random 97 101
//! out uchar 30011
//! out uchar 30011
//! value int 30011
//! value int 63
#define LONGEST 18
kernel void run(global const uchar *text, global uchar *lengths, global uchar *distances, int size,
                int window) {
    int at = get_global_id(0);
    if (at >= size) return;
    int limit = min(LONGEST, size - at), best = 0, best_distance = 0;
    for (int from = at - 1; from >= max(0, at - window); from--) {
        int length = 0;
        while (length < limit && text[from + length] == text[at + length]) length++;
        if (length > best) {
            best = length;
            best_distance = at - from;
            if (best == limit) break;
        }
    }
    lengths[at] = best;
    distances[at] = best_distance;
}
