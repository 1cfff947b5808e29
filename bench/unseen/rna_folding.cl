/* One diagonal of Nussinov's table of the most base pairs, for several RNA sequences. */
//! global 320 72
//! local 32 1
//! in uchar 36000 random 0 4
//! in int 18000000 random 0 120
//! out int 21600
//! value int 500
//! value int 200
kernel void run(global const uchar *bases, global const int *tables, global int *diagonal, int n,
                int span) {
    int i = get_global_id(0), j = i + span, sequence = get_global_id(1);
    if (j >= n) return;
    global const int *table = tables + sequence * n * n;
    int paired = bases[sequence * n + i] + bases[sequence * n + j] == 3;
    int best = table[(i + 1) * n + j - 1] + paired;
    for (int k = i; k < j; k++) best = max(best, table[i * n + k] + table[(k + 1) * n + j]);
    diagonal[sequence * (n - span) + i] = best;
}
