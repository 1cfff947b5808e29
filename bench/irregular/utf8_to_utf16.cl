/* Converts strings from UTF-8 to UTF-16, replacing malformed sequences. */
//! global 20011
//! in uchar 900000 random 0 245
//! in int 20012 ramp 44 40
//! out uint 450000
//! out int 20011
kernel void run(global const uchar *text, global const int *starts, global ushort *wide,
                global int *lengths) {
    int id = get_global_id(0), at = starts[id], end = starts[id + 1], n = 0;
    global ushort *out = wide + at;
    while (at < end) {
        uint code = text[at++];
        if (code >= 0x80) {
            int extra = code >= 0xf0 ? 3 : code >= 0xe0 ? 2 : code >= 0xc2 ? 1 : 0, seen = 0;
            uint least = extra == 3 ? 0x10000 : extra == 2 ? 0x800 : 0x80;
            code &= 0x3f >> extra;
            for (; seen < extra && at < end && (text[at] & 0xc0) == 0x80; seen++)
                code = code << 6 | (text[at++] & 0x3f);
            if (seen < extra || code < least || code > 0x10ffff || code >> 11 == 0x1b)
                code = 0xfffd;
        }
        if (code >= 0x10000) {
            out[n++] = 0xd800 + ((code - 0x10000) >> 10);
            out[n++] = 0xdc00 + (code & 0x3ff);
        } else {
            out[n++] = code;
        }
    }
    lengths[id] = n;
}
