/* The length and the highest value of the Collatz sequence of each odd number in a range. */
//! global 40009
//! out int 40009
//! out uint 80018
//! value uint 1000000001
kernel void run(global int *lengths, global ulong *peaks, uint first) {
    size_t id = get_global_id(0);
    ulong n = first + 2 * id, peak = n;
    int steps = 0;
    while (n != 1) {
        if (n % 2 == 0) {
            n /= 2;
        } else {
            if (n > (ULONG_MAX - 1) / 3) break;
            n = 3 * n + 1;
            peak = max(peak, n);
        }
        steps++;
    }
    lengths[id] = steps;
    peaks[id] = peak;
}
