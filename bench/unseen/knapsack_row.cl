/* Adds one item to many knapsack tables, and records where taking it wins. */
//! global 10007 300
//! in int 3002100 random 0 100000
//! in int 300 random 1 900
//! in int 300 random 1 20000
//! out int 3002100
//! out uchar 3002100
//! value int 10007
kernel void run(global const int *previous, global const int *weights, global const int *values,
                global int *next, global uchar *taken, int capacities) {
    int capacity = get_global_id(0), problem = get_global_id(1);
    int at = problem * capacities + capacity, weight = weights[problem];
    if (capacity >= weight && previous[at - weight] + values[problem] > previous[at]) {
        next[at] = previous[at - weight] + values[problem];
        taken[at] = 1;
    } else {
        next[at] = previous[at];
        taken[at] = 0;
    }
}
