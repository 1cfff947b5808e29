/* Rays bouncing among spheres: structs, float3, early exits and calls. */
//! global 512 512
//! local 8 8
//! tolerance 5e-2
//! in float 256 random 0 1
//! out float 262144
//! value int 64
typedef struct {
    float3 origin, direction;
} Ray;

float3 centre_of(float4 sphere) { return sphere.xyz * 8 - (float3)(4, 4, -4); }

bool hit(const Ray *ray, float4 sphere, float *t) {
    float3 to = centre_of(sphere) - ray->origin;
    float radius = 0.3f + 0.5f * sphere.w, along = dot(to, ray->direction);
    float inside = along * along - dot(to, to) + radius * radius;
    if (inside < 0) return false;
    *t = along - sqrt(inside);
    return *t > 1e-2f;
}

kernel void run(global const float4 *spheres, global float *image, int count) {
    int x = get_global_id(0), y = get_global_id(1);
    Ray ray = {(float3)(0), normalize((float3)(x / 512.0f - 0.5f, y / 512.0f - 0.5f, 1))};
    float light = 0, weight = 1;
    for (int bounce = 0; bounce < 3; bounce++) {
        float nearest = INFINITY, t;
        int which = -1;
        for (int i = 0; i < count; i++)
            if (hit(&ray, spheres[i], &t) && t < nearest) nearest = t, which = i;
        if (which < 0) break;
        ray.origin += nearest * ray.direction;
        float3 normal = normalize(ray.origin - centre_of(spheres[which]));
        light += weight * fmax(0.0f, dot(normal, (float3)(0.6f, 0.48f, -0.64f)));
        ray.direction -= 2 * dot(ray.direction, normal) * normal;
        weight *= 0.5f;
    }
    image[y * 512 + x] = light;
}
