/* Winding numbers of points about a polygon, exact in 64-bit integers. */
//! global 40000
//! local 160
//! in int 80000 random -1000000 1000000
//! in int 422 random -1000000 1000000
//! out int 40000
//! value int 211
long side_of(int2 a, int2 b, int2 p) {
    return (long)(b.x - a.x) * (p.y - a.y) - (long)(p.x - a.x) * (b.y - a.y);
}

kernel void run(global const int2 *points, global const int2 *polygon, global int *windings,
                int corners) {
    int2 point = points[get_global_id(0)];
    int winding = 0;
    for (int i = 0, previous = corners - 1; i < corners; previous = i++) {
        int2 a = polygon[previous], b = polygon[i];
        if (a.y <= point.y) {
            if (b.y > point.y && side_of(a, b, point) > 0) winding++;
        } else if (b.y <= point.y && side_of(a, b, point) < 0) {
            winding--;
        }
    }
    windings[get_global_id(0)] = winding;
}
