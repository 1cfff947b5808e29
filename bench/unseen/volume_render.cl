/* Marches rays through a byte volume with a colour table, until they are opaque or leave it. */
//! global 336 252
//! local 16 12
//! in uchar 2097152 random 0 256
//! in float 1024 random 0 1
//! out float 338688
//! value int 128
//! value float 0.015
//! tolerance 2e-2
kernel void run(global const uchar *volume, global const float4 *colours, global float4 *picture,
                int side, float step) {
    int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0),
        height = get_global_size(1);
    float3 eye = (float3)(0.31f, 0.23f, 3);
    float3 ray =
        normalize((float3)((x + 0.5f) / width * 2 - 1, (y + 0.5f) / height * 2 - 1, -1.9f));
    float3 low = (-1 - eye) / ray, high = (1 - eye) / ray, near = fmin(low, high),
           far = fmax(low, high);
    float enter = fmax(fmax(near.x, near.y), near.z), leave = fmin(fmin(far.x, far.y), far.z);
    float4 sum = 0;
    for (float t = enter + step / 2; t < leave; t += step) {
        int3 v = clamp(convert_int3_rtn(((eye + ray * t) * 0.5f + 0.5f) * side), 0, side - 1);
        float4 colour = colours[volume[(v.z * side + v.y) * side + v.x]];
        colour.w *= 0.07f;
        colour.xyz *= colour.w;
        sum += colour * (1 - sum.w);
        if (sum.w > 0.95f) break;
    }
    picture[y * width + x] = sum;
}
