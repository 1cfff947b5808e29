/* Interpolates over missing readings down each column of a big table, fetched by strided copies. */
//! global 7007
//! local 7
//! tolerance 1e-4
//! in float 1501500 random -15 100
//! out float 1501500
#define ROWS 1500
kernel void run(global const float *table, global float *filled) {
    local float column[ROWS], result[ROWS];
    int index = get_group_id(0), columns = get_num_groups(0);
    event_t copied = async_work_group_strided_copy(column, table + index, ROWS, columns, 0);
    wait_group_events(1, &copied);
    for (int row = get_local_id(0); row < ROWS; row += get_local_size(0)) {
        float value = column[row];
        if (value < 0) {
            int above = row, below = row;
            while (above > 0 && column[above] < 0) above--;
            while (below < ROWS - 1 && column[below] < 0) below++;
            value = mix(fmax(column[above], 0.0f), fmax(column[below], 0.0f),
                        (float)(row - above) / (below - above));
        }
        result[row] = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    copied = async_work_group_strided_copy(filled + index, result, ROWS, columns, 0);
    wait_group_events(1, &copied);
}
