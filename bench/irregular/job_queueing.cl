/* Simulates queues with many servers, keeping the finishing times in a private heap. */
//! global 1009
//! in uchar 403600 random 0 20
//! in uchar 403600 random 1 256
//! in int 1009 random 4 32
//! out uint 1009
//! value int 400
kernel void run(global const uchar *gaps, global const uchar *durations,
                global const int *server_counts, global uint *total_waits, int jobs) {
    int id = get_global_id(0), servers = server_counts[id];
    uint free_at[32], now = 0, waited = 0;
    for (int i = 0; i < servers; i++) free_at[i] = 0;
    for (int job = id * jobs; job < (id + 1) * jobs; job++) {
        now += gaps[job];
        uint start = max(now, free_at[0]), finish = start + durations[job];
        waited += start - now;
        int hole = 0;
        for (int child = 1; child < servers; child = 2 * hole + 1) {
            if (child + 1 < servers && free_at[child + 1] < free_at[child]) child++;
            if (free_at[child] >= finish) break;
            free_at[hole] = free_at[child];
            hole = child;
        }
        free_at[hole] = finish;
    }
    total_waits[id] = waited;
}
