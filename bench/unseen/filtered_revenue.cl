/* Sums the discounted price of the table rows that pass three filters, in 64-bit integers. */
//! global 32768
//! local 256
//! in int 3000017 random 8000 10500
//! in uchar 3000017 random 0 11
//! in uchar 3000017 random 1 51
//! in int 3000017 random 100 10000000
//! out uint 256
//! scratch 2048
//! value uint 3000017
//! value int 8766
//! value int 9496
kernel void run(global const int *ship_date, global const uchar *discount,
                global const uchar *quantity, global const int *price, global long *revenue,
                local long *partial, uint rows, int from, int until) {
    long sum = 0;
    for (uint i = get_global_id(0); i < rows; i += get_global_size(0))
        if (ship_date[i] >= from && ship_date[i] < until && discount[i] >= 3 && quantity[i] < 24)
            sum += (long)price[i] * (100 - discount[i]);
    uint lid = get_local_id(0);
    partial[lid] = sum;
    for (uint active = get_local_size(0) >> 1; active; active >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < active) partial[lid] += partial[lid + active];
    }
    if (lid == 0) revenue[get_group_id(0)] = partial[0];
}
