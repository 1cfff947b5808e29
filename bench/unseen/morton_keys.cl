/* 63-bit Morton keys of points in the unit cube, the first step in building a spatial tree. */
//! global 4000037
//! in float 12000111 random 0 1
//! out uint 8000074
ulong spread_bits(float coordinate) {
    ulong v = (uint)clamp(coordinate * 2097152.0f, 0.0f, 2097151.0f);
    v = (v | v << 32) & 0x001f00000000ffffUL;
    v = (v | v << 16) & 0x001f0000ff0000ffUL;
    v = (v | v << 8) & 0x100f00f00f00f00fUL;
    v = (v | v << 4) & 0x10c30c30c30c30c3UL;
    return (v | v << 2) & 0x1249249249249249UL;
}

kernel void run(global const float *points, global ulong *keys) {
    size_t id = get_global_id(0);
    keys[id] = spread_bits(points[3 * id]) << 2 | spread_bits(points[3 * id + 1]) << 1 |
               spread_bits(points[3 * id + 2]);
}
