/* Blends each pixel's list of half-precision splats front to back until it is opaque. */
//! global 320 203
//! tolerance 1e-3
//! in uchar 400000 random 44 60
//! in int 64961 ramp 14 13
//! in int 909460 random 0 50000
//! out float 259840
kernel void run(global const half *splats, global const int *starts, global const int *lists,
                global float4 *pixels) {
    int pixel = get_global_id(1) * get_global_size(0) + get_global_id(0);
    float3 colour = 0;
    float clear = 1;
    for (int i = starts[pixel]; i < starts[pixel + 1]; i++) {
        float alpha = vload_half(4 * lists[i] + 3, splats);
        if (alpha < 0.1f) continue;
        colour += clear * alpha * vloada_half3(lists[i], splats);
        clear *= 1 - alpha;
        if (clear < 0.02f) break;
    }
    pixels[pixel] = (float4)(colour, 1 - clear);
}
