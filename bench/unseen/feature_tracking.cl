/* Lucas-Kanade steps for one feature to a group of 8x8, sampling two images and
 * reducing locally. */
//! global 8000 8
//! local 8 8
//! image 640 480
//! image 640 480
//! in float 2000 random 20 450
//! out float 2000
//! value int 3
//! tolerance 2e-2
constant sampler_t linear =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
float4 total(float4 mine, local float4 *parts, int id) {
    barrier(CLK_LOCAL_MEM_FENCE);
    parts[id] = mine;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 8)
        for (int i = 8; i < 64; i += 8) parts[id] += parts[id + i];
    barrier(CLK_LOCAL_MEM_FENCE);
    return parts[0] + parts[1] + parts[2] + parts[3] + parts[4] + parts[5] + parts[6] + parts[7];
}
kernel void run(read_only image2d_t first, read_only image2d_t second, global const float2 *points,
                global float2 *moved, int steps) {
    local float4 parts[64];
    int id = get_local_id(1) * 8 + get_local_id(0);
    float2 p = points[get_group_id(0)] + (float2)(get_local_id(0), get_local_id(1)) - 3.5f,
           flow = 0;
    float value = read_imagef(first, linear, p).x;
    float dx = read_imagef(first, linear, p + (float2)(1, 0)).x -
               read_imagef(first, linear, p - (float2)(1, 0)).x;
    float dy = read_imagef(first, linear, p + (float2)(0, 1)).x -
               read_imagef(first, linear, p - (float2)(0, 1)).x;
    float4 a = total((float4)(dx * dx, dx * dy, dy * dy, 0), parts, id);
    float determinant = a.x * a.z - a.y * a.y;
    for (int k = 0; k < steps; k++) {
        float difference = read_imagef(second, linear, p + flow).x - value;
        float4 b = total((float4)(difference * dx, difference * dy, 0, 0), parts, id);
        flow += (float2)(a.y * b.y - a.z * b.x, a.y * b.x - a.x * b.y) / determinant;
    }
    if (id == 0) moved[get_group_id(0)] = flow;
}
