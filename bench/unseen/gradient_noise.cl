/* Six octaves of Perlin noise with a permutation table, in groups of 5x3. */
//! global 645 483
//! local 5 3
//! in uchar 512 random 0 256
//! out float 311535
//! value int 6
//! value float 0.013
//! tolerance 1e-3
float gradient(int hash, float2 p) {
    switch (hash & 7) {
    case 0: return p.x + p.y;
    case 1: return p.y - p.x;
    case 2: return p.x - p.y;
    case 3: return -p.x - p.y;
    case 4: return p.x;
    case 5: return -p.x;
    case 6: return p.y;
    default: return -p.y;
    }
}
float noise(constant uchar *order, float2 p) {
    float2 whole, f = fract(p, &whole), u = f * f * f * (f * (f * 6 - 15) + 10);
    int2 c = convert_int2(whole) & 255;
    int a = order[c.x] + c.y, b = order[c.x + 1] + c.y;
    return mix(mix(gradient(order[a], f), gradient(order[b], f - (float2)(1, 0)), u.x),
               mix(gradient(order[a + 1], f - (float2)(0, 1)), gradient(order[b + 1], f - 1), u.x),
               u.y);
}
kernel void run(constant uchar *order, global float *heights, int octaves, float frequency) {
    float2 p = (float2)(get_global_id(0), get_global_id(1)) * frequency;
    float sum = 0, amplitude = 0.5f;
    for (int o = 0; o < octaves; o++, p *= 2, amplitude *= 0.5f) sum += amplitude * noise(order, p);
    heights[get_global_id(1) * get_global_size(0) + get_global_id(0)] =
        smoothstep(-1.0f, 1.0f, sum);
}
