/* Dynamic time warping of short series against one query, within a band about the diagonal. */
//! global 3000
//! local 1
//! tolerance 1e-4
//! in float 144000 random -1 1
//! in float 48 random -1 1
//! out float 3000
//! value int 8
#define LENGTH 48
kernel void run(global const float *series, constant float *query, global float *distances,
                int band) {
    global const float *candidate = series + get_global_id(0) * LENGTH;
    float row[LENGTH + 1];
    row[0] = 0;
    for (int j = 1; j <= LENGTH; j++) row[j] = INFINITY;
    for (int i = 1; i <= LENGTH; i++) {
        int first = max(1, i - band), last = min(LENGTH, i + band);
        float diagonal = row[first - 1];
        row[first - 1] = INFINITY;
        for (int j = first; j <= last; j++) {
            float gap = candidate[i - 1] - query[j - 1], above = row[j];
            row[j] = gap * gap + fmin(diagonal, fmin(above, row[j - 1]));
            diagonal = above;
        }
    }
    distances[get_global_id(0)] = sqrt(row[LENGTH]);
}
