/* Clips triangles to the six planes of the view volume and measures the area that remains. */
//! global 70001
//! tolerance 1e-3
//! in float 630009 random -1.7 1.7
//! out float 70001
#define MOST 16
constant float4 planes[6] = {(float4)(1, 0, 0, 1),    (float4)(-1, 0, 0, 1),
                             (float4)(0, 1, 0.3f, 1), (float4)(0, -1, 0.3f, 1),
                             (float4)(0, 0, 1, 1),    (float4)(0, 0, -1, 1)};

int clip(const float3 *in, int count, float4 plane, float3 *out) {
    int kept = 0;
    for (int i = 0; i < count && kept + 2 <= MOST; i++) {
        float3 a = in[i], b = in[(i + 1) % count];
        float side_a = dot(plane.xyz, a) + plane.w, side_b = dot(plane.xyz, b) + plane.w;
        if (side_a >= 0) out[kept++] = a;
        if ((side_a >= 0) != (side_b >= 0)) out[kept++] = mix(a, b, side_a / (side_a - side_b));
    }
    return kept;
}

kernel void run(global const float *vertices, global float *areas) {
    int triangle = get_global_id(0), count = 3;
    float3 polygon[MOST], spare[MOST], normal = 0;
    for (int i = 0; i < 3; i++) polygon[i] = vload3(3 * triangle + i, vertices);
    for (int p = 0; p < 6 && count; p += 2) {
        count = clip(polygon, count, planes[p], spare);
        count = clip(spare, count, planes[p + 1], polygon);
    }
    for (int i = 2; i < count; i++)
        normal += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
    areas[triangle] = 0.5f * length(normal);
}
