/* Compresses 4 by 4 RGBA blocks to BC1, with end points from the colours' bounding box. */
//! global 256 256
//! local 8 8
//! in uchar 4194304 random 0 256
//! out uint 131072
//! value int 1024
uint to_565(int4 c) { return (c.x >> 3) << 11 | (c.y >> 2) << 5 | c.z >> 3; }

kernel void run(global const uchar4 *picture, global uint2 *blocks, int width) {
    int bx = get_global_id(0), by = get_global_id(1);
    int4 texel[16], low = 255, high = 0;
    for (int i = 0; i < 16; i++) {
        texel[i] = convert_int4(picture[(by * 4 + i / 4) * width + bx * 4 + i % 4]);
        low = min(low, texel[i]);
        high = max(high, texel[i]);
    }
    int4 inset = (high - low) >> 4;
    low += inset;
    high -= inset;
    int4 palette[4] = {high, low, (2 * high + low) / 3, (high + 2 * low) / 3};
    uint selectors = 0;
    for (int i = 0; i < 16; i++) {
        int least = INT_MAX;
        uint choice = 0;
        for (uint p = 0; p < 4; p++) {
            int4 d = texel[i] - palette[p];
            int error = d.x * d.x + d.y * d.y + d.z * d.z;
            if (error < least) {
                least = error;
                choice = p;
            }
        }
        selectors |= choice << 2 * i;
    }
    blocks[by * (width / 4) + bx] = (uint2)(to_565(high) | to_565(low) << 16, selectors);
}
