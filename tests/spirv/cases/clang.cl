/* Has what Clang spells in its own way: a member at index 0, printf, an atomic function left as an
 * import, and pointers that step through a loop. */
typedef struct Point {
    float2 position;
    int weight;
} Point;

static float score(const Point *point) {
    return dot(point->position, (float2)(2, 3)) + point->weight;
}

kernel void run(global float *out, local float *shared) {
    int id = get_global_id(0), lane = get_local_id(0);
    Point point = {(float2)(id, lane), clamp(id, 3, 50)};
    shared[lane] = score(&point);
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int i = 0; i <= lane; i++) sum += shared[i];
    if (sum < 0) printf("%d has %f\n", id, sum);
    atomic_xchg(&out[id], sum);
}
