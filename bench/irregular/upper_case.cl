/* Turns a long text to upper case, one byte to a work-item. */
//! global 63000000
//! in uchar 63000000 random 32 127
//! out uchar 63000000
kernel void run(global const char *text, global char *upper) {
    size_t at = get_global_id(0);
    char c = text[at];
    upper[at] = c >= 'a' && c <= 'z' ? c - 32 : c;
}
