/* One elimination step with x running down the rows, so that neighbours are a row apart. */
//! global 2999 2999 | 4099 4099
//! tolerance 1e-4
//! in float 8994001 random -1 1 | 16801801
//! in float 2999 random -1 1 | 4099
//! out float 8994001 | 16801801
//! value int 2999 | 4099
//! value int 100
kernel void run(global const float *a, global const float *multipliers, global float *result,
                int size, int pivot) {
    int row = get_global_id(0), column = get_global_id(1);
    if (row < size - 1 - pivot && column < size - pivot) {
        int at = size * (row + 1 + pivot) + column + pivot;
        result[at] = a[at] - multipliers[row + 1 + pivot] * a[size * pivot + column + pivot];
    }
}
