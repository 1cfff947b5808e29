/* Counts and marks the matches of a short pattern in a four-letter text. */
//! global 4000000
//! local 250
//! in uchar 4000016 random 97 101
//! in uchar 16 random 97 101
//! out uint 1
//! out uchar 4000000
//! value int 6
kernel void run(global const char *text, constant char *pattern, global uint *count,
                global uchar *marks, int length) {
    size_t at = get_global_id(0);
    for (int i = 0; i < length; i++)
        if (text[at + i] != pattern[i]) return;
    marks[at] = 1;
    atomic_inc(count);
}
