/* The gain from opening a new centre, over points kept as structures. */
//! global 150016
//! local 64
//! tolerance 1e-3
//! in float 5100102 random 0 1
//! in float 600012 random 0 6
//! in int 150003 random 0 11
//! out float 1800036
//! out uchar 150003
//! value int 150003
//! value int 34
//! value int 777
//! scratch 136
typedef struct {
    float weight, cost, spare[2];
} Point;
kernel void run(global const float *coords, global const Point *points, global const int *centre_of,
                global float *work, global char *switches, int count, int dim, int candidate,
                local float *centre) {
    int id = get_global_id(0);
    if (get_local_id(0) == 0)
        for (int i = 0; i < dim; i++) centre[i] = coords[i * count + candidate];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id >= count) return;
    float cost = 0;
    for (int i = 0; i < dim; i++)
        cost += (coords[i * count + id] - centre[i]) * (coords[i * count + id] - centre[i]);
    cost *= points[id].weight;
    float current = points[id].cost * 4;
    int base = id * 12;
    if (cost < current) {
        switches[id] = 1;
        work[base + 11] = cost - current;
    } else
        work[base + centre_of[id]] += current - cost;
}
