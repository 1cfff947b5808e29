/* Means of bags of 8-bit embedding rows, each row with its scale and bias; one work-item to a
 * group. */
//! global 6007
//! local 1
//! tolerance 1e-3
//! in uchar 3600792 random 0 256
//! in float 100022 random -0.02 0.02
//! in uint 138200 random 0 50011
//! in int 6008 ramp 23 20
//! out float 432504
#define DIM 72
kernel void run(global const uchar *table, global const float2 *scale_bias, global const uint *ids,
                global const int *starts, global float *out) {
    int bag = get_global_id(0), first = starts[bag], last = starts[bag + 1];
    float sum[DIM];
    for (int d = 0; d < DIM; d++) sum[d] = 0;
    for (int i = first; i < last; i++) {
        long row = ids[i];
        float2 q = scale_bias[row];
        for (int d = 0; d < DIM; d++) sum[d] += q.x * table[row * DIM + d] + q.y;
    }
    for (int d = 0; d < DIM; d++) out[bag * DIM + d] = sum[d] / max(last - first, 1);
}
