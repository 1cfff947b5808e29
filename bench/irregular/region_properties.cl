/* Gathers the bounds, area, classes and checksum of labelled regions with global atomics. */
//! global 701 499
//! in int 349799 random -9000 3000
//! in uchar 349799 random 0 256
//! out uint 21000
typedef struct {
    int from_right, right, from_bottom, bottom;
    uint area, classes, checksum;
} Region;

kernel void run(global const int *labels, global const uchar *shades, global Region *regions) {
    int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0),
        height = get_global_size(1);
    int label = labels[y * width + x];
    if (label < 0) return;
    uint shade = shades[y * width + x];
    global Region *region = regions + label;
    /* The near edges are measured from the far side, so that zero is a valid start. */
    atomic_min(&region->from_right, x - width);
    atomic_max(&region->right, x);
    atomic_min(&region->from_bottom, y - height);
    atomic_max(&region->bottom, y);
    atomic_inc(&region->area);
    atomic_or(&region->classes, 1u << shade / 8);
    atomic_xor(&region->checksum, rotate(shade, (uint)(x + y)));
}
