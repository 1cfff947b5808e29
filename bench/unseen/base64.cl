/* Encodes 30 MB as text: three bytes in and four characters out of each work-item. */
//! global 10000128
//! local 256
//! in uchar 30000001 random 0 256
//! out uchar 40000004
//! value uint 30000001
constant char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
kernel void run(global const uchar *in, global char *out, uint size) {
    uint id = get_global_id(0), i = id * 3;
    if (i >= size) return;
    uint bits = in[i] << 16;
    if (i + 1 < size) bits |= in[i + 1] << 8;
    if (i + 2 < size) bits |= in[i + 2];
    out[4 * id] = alphabet[bits >> 18];
    out[4 * id + 1] = alphabet[bits >> 12 & 63];
    out[4 * id + 2] = i + 1 < size ? alphabet[bits >> 6 & 63] : '=';
    out[4 * id + 3] = i + 2 < size ? alphabet[bits & 63] : '=';
}
