/* Myers's bit-vector edit distance of 64-letter reads against windows of a genome. */
//! global 1500 20
//! local 30 2
//! in uchar 1280 random 0 4
//! in uchar 200000 random 0 4
//! out int 60000
//! value int 150
//! value int 131
kernel void run(global const uchar *reads, global const uchar *genome, global int2 *best,
                int window, int spacing) {
    int place = get_global_id(0), read = get_global_id(1);
    ulong matches[4] = {0, 0, 0, 0};
    for (int i = 0; i < 64; i++) matches[reads[read * 64 + i]] |= 1ul << i;
    ulong plus = ~0ul, minus = 0;
    int score = 64;
    int2 found = (int2)(64, -1);
    for (int i = 0; i < window; i++) {
        ulong equal = matches[genome[place * spacing + i]];
        ulong vertical = equal | minus, horizontal = (((equal & plus) + plus) ^ plus) | equal;
        ulong up = minus | ~(horizontal | plus), down = plus & horizontal;
        if (up >> 63)
            score++;
        else if (down >> 63)
            score--;
        up <<= 1;
        plus = down << 1 | ~(vertical | up);
        minus = up & vertical;
        if (score < found.x) found = (int2)(score, i);
    }
    best[read * get_global_size(0) + place] = found;
}
