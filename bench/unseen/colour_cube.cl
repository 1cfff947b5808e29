/* Grades a 16-bit RGB picture through a 33-point colour cube with trilinear interpolation. */
//! global 1280 720
//! local 16 8
//! tolerance 1e-4
//! in uint 1382400 random 0 4294967296
//! in float 143748 random 0 1
//! out float 2764800
//! value int 1280
//! value int 33
kernel void run(global const ushort *picture, global const float4 *cube, global float *graded,
                int width, int side) {
    int pixel = get_global_id(1) * width + get_global_id(0);
    float3 position = convert_float3(vload3(pixel, picture)) * ((side - 1) / 65535.0f);
    int3 cell = min(convert_int3(position), side - 2);
    float3 t = position - convert_float3(cell);
    global const float4 *front = cube + (cell.z * side + cell.y) * side + cell.x;
    global const float4 *back = front + side * side;
    float4 low = mix(mix(front[0], front[1], t.x), mix(front[side], front[side + 1], t.x), t.y);
    float4 high = mix(mix(back[0], back[1], t.x), mix(back[side], back[side + 1], t.x), t.y);
    vstore3(mix(low, high, t.z).xyz, pixel, graded);
}
