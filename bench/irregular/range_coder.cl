/* Compresses six long streams with an adaptive binary arithmetic coder. */
//! global 6
//! local 1
//! in uchar 150000 random 64 90
//! out uchar 300000
//! out int 6
//! value int 25000
kernel void run(global const uchar *streams, global uchar *coded, global int *sizes, int length) {
    int stream = get_global_id(0), capacity = 2 * length, size = 0;
    global uchar *out = coded + stream * capacity;
    ushort odds[256];
    for (int i = 0; i < 256; i++) odds[i] = 2048;
    uint low = 0, high = UINT_MAX;
    for (int i = 0; i < length; i++) {
        uint symbol = streams[stream * length + i], context = 1;
        for (int place = 7; place >= 0; place--) {
            uint bit = symbol >> place & 1, middle = low + ((high - low) >> 12) * odds[context];
            if (bit) {
                high = middle;
                odds[context] += (4096 - odds[context]) >> 5;
            } else {
                low = middle + 1;
                odds[context] -= odds[context] >> 5;
            }
            context = 2 * context + bit;
            while ((low ^ high) >> 24 == 0 && size < capacity) {
                out[size++] = high >> 24;
                low <<= 8;
                high = high << 8 | 255;
            }
        }
    }
    if (size < capacity) out[size++] = high >> 24;
    sizes[stream] = size;
}
