/* BLAS's gerc: each work-item updates 2 by 2 complex elements, in groups of 8 by 1. */
//! global 608 551
//! local 8 1
//! tolerance 1e-4
//! in float 2406 random -1 1
//! in float 2202 random -1 1
//! out float 2664420
//! value int 1203
//! value int 1101
//! value int 1210
//! value int 1
#define WORK 2
inline float2 times(float2 a, float2 b) {
    return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
kernel void run(const global float2 *restrict x, const global float2 *y, global float2 *restrict a,
                int m, int n, int leading, int conjugate) {
    float2 xs[WORK], ys[WORK];
#pragma unroll
    for (int w = 0; w < WORK; w++) {
        int i = w * get_global_size(0) + get_global_id(0),
            j = w * get_global_size(1) + get_global_id(1);
        xs[w] = i < m ? x[i] : (float2)0;
        ys[w] = j < n ? y[j] : (float2)0;
        if (conjugate) ys[w].y = -ys[w].y;
    }
#pragma unroll
    for (int v = 0; v < WORK; v++)
#pragma unroll
        for (int w = 0; w < WORK; w++) {
            int i = v * get_global_size(0) + get_global_id(0),
                j = w * get_global_size(1) + get_global_id(1);
            if (i < m && j < n)
                a[j * leading + i] += times(times((float2)(0.5f, 0.25f), xs[v]), ys[w]);
        }
}
