/* Follows the steepest descent from each pixel of a height image to the pit where it ends. */
//! global 331 257
//! image 331 257
//! out int 85067
constant sampler_t edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

int height_at(read_only image2d_t terrain, int2 at) {
    int2 digits = convert_int2_rte(read_imagef(terrain, edge, at).xy * 255);
    return digits.x * 256 + digits.y;
}

kernel void run(read_only image2d_t terrain, global int *basins) {
    int2 start = (int2)(get_global_id(0), get_global_id(1)), size = get_image_dim(terrain), at,
         next = start;
    int lowest = height_at(terrain, start);
    do {
        at = next;
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                int height = height_at(terrain, at + (int2)(dx, dy));
                if (height < lowest) {
                    lowest = height;
                    next = clamp(at + (int2)(dx, dy), (int2)0, size - 1);
                }
            }
    } while (any(next != at));
    basins[start.y * size.x + start.x] = at.y * size.x + at.x;
}
