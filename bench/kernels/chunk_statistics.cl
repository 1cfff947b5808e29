/* Code written for CPUs: groups of one, each walking its own long chunk with float8. */
//! global 64 | 32768
//! local 1
//! tolerance 1e-3
//! in float 8388608 random -1 1 | 33554432
//! out float 1536 | 786432
//! value int 16384 | 128
kernel void run(global const float8 *data, global float8 *results, int length) {
    int chunk = get_global_id(0);
    float8 least = INFINITY, most = -INFINITY, squares = 0;
    for (int i = chunk * length; i < (chunk + 1) * length; i++) {
        least = fmin(least, data[i]);
        most = fmax(most, data[i]);
        squares += data[i] * data[i];
    }
    results[3 * chunk] = least;
    results[3 * chunk + 1] = most;
    results[3 * chunk + 2] = squares;
}
