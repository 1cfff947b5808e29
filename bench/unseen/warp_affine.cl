/* Rotates an RGBA byte image with bilinear interpolation done by hand. */
//! global 1111 833
//! tolerance 1e-2
//! in uchar 3701852 random 0 256
//! out uchar 3701852
//! value float 0.9397
//! value float 0.342
kernel void run(global const uchar4 *source, global uchar4 *target, float c, float s) {
    int x = get_global_id(0), y = get_global_id(1), w = get_global_size(0), h = get_global_size(1);
    float2 at = (float2)(fma(c, x - w / 2, fma(s, y - h / 2, w / 2)),
                         fma(-s, x - w / 2, fma(c, y - h / 2, h / 2)));
    float2 whole = floor(at), part = at - whole;
    int ix = whole.x, iy = whole.y;
    float4 pixel = 0;
    if (ix >= 0 && iy >= 0 && ix < w - 1 && iy < h - 1) {
        global const uchar4 *p = source + iy * w + ix;
        pixel = mix(mix(convert_float4(p[0]), convert_float4(p[1]), part.x),
                    mix(convert_float4(p[w]), convert_float4(p[w + 1]), part.x), part.y);
    }
    target[y * w + x] = convert_uchar4_sat_rte(pixel);
}
