/* The Thomas algorithm, one system of 61 unknowns to a work-item, with private work arrays. */
//! global 20011
//! tolerance 1e-3
//! in float 1220671 random -1 1
//! in float 1220671 random 3 4
//! in float 1220671 random -1 1
//! out float 1220671
//! value int 61
kernel void run(global const float *side, global const float *diagonal, global const float *rhs,
                global float *x, int n) {
    float c[64], d[64];
    size_t base = get_global_id(0) * n;
    c[0] = side[base] / diagonal[base];
    d[0] = rhs[base] / diagonal[base];
    for (int i = 1; i < n; i++) {
        float m = 1 / (diagonal[base + i] - side[base + i - 1] * c[i - 1]);
        c[i] = side[base + i] * m;
        d[i] = (rhs[base + i] - side[base + i - 1] * d[i - 1]) * m;
    }
    float next = 0;
    for (int i = n - 1; i >= 0; i--) x[base + i] = next = d[i] - c[i] * next;
}
