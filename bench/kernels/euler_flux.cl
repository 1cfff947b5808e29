/* Fluxes across the four faces of each cell of an unstructured mesh, some of them walls. */
//! global 193536 | 2322432
//! local 192
//! tolerance 1e-3
//! in int 774144 random -40 500 | 9289728
//! in float 2322432 random -1 1 | 27869184
//! in float 967680 random 1 2 | 11612160
//! out float 967680 | 11612160
//! value int 193536 | 2322432
typedef struct {
    float density, energy, pressure, speed;
    float3 momentum;
} State;

State load_state(global const float *variables, int cell, int cells) {
    State s;
    s.density = variables[cell];
    s.momentum =
        (float3)(variables[cell + cells], variables[cell + 2 * cells], variables[cell + 3 * cells]);
    s.energy = variables[cell + 4 * cells] + 8;
    float3 velocity = s.momentum / s.density;
    s.pressure = 0.4f * (s.energy - 0.5f * s.density * dot(velocity, velocity));
    s.speed = length(velocity) + sqrt(1.4f * s.pressure / s.density);
    return s;
}

kernel void run(global const int *links, global const float *normals, global const float *variables,
                global float *fluxes, int cells) {
    int cell = get_global_id(0);
    State own = load_state(variables, cell, cells);
    float density = 0, energy = 0;
    float3 momentum = 0;
    for (int face = 0; face < 4; face++) {
        int link = links[cell + face * cells];
        float3 normal = (float3)(normals[cell + face * cells], normals[cell + (face + 4) * cells],
                                 normals[cell + (face + 8) * cells]);
        if (link >= 0) {
            State other = load_state(variables, (cell + link) % cells, cells);
            float factor = -0.1f * length(normal) * (own.speed + other.speed);
            density += factor * (own.density - other.density) +
                       0.5f * dot(normal, own.momentum + other.momentum);
            energy += factor * (own.energy - other.energy);
            momentum += factor * (own.momentum - other.momentum) +
                        0.5f * normal * (own.pressure + other.pressure);
        } else {
            momentum += normal * own.pressure;
        }
    }
    fluxes[cell] = density;
    fluxes[cell + cells] = momentum.x;
    fluxes[cell + 2 * cells] = momentum.y;
    fluxes[cell + 3 * cells] = momentum.z;
    fluxes[cell + 4 * cells] = energy;
}
