/* Tests names against shell patterns with stars and question marks. */
//! global 8000 6
//! local 40 2
//! in uchar 200000 random 97 102
//! in int 8001 ramp 24 20
//! out uchar 48000
constant char patterns[6][12] = {"*abc*", "a*b?c*e", "*a?a*dd*", "??e*", "*cab*bad*", "*e"};

bool matches(global const char *name, int length, constant char *pattern) {
    int p = 0, n = 0, star = -1, resume = 0;
    while (n < length) {
        if (pattern[p] == '*') {
            star = p++;
            resume = n;
        } else if (pattern[p] == '?' || pattern[p] == name[n]) {
            p++;
            n++;
        } else if (star >= 0) {
            p = star + 1;
            n = ++resume;
        } else {
            return false;
        }
    }
    while (pattern[p] == '*') p++;
    return pattern[p] == 0;
}

kernel void run(global const char *names, global const int *starts, global uchar *hits) {
    int name = get_global_id(0), pattern = get_global_id(1);
    hits[pattern * get_global_size(0) + name] =
        matches(names + starts[name], starts[name + 1] - starts[name], patterns[pattern]);
}
