/* One Lax-Friedrichs step of the shallow-water equations on a periodic grid. */
//! global 1504 1004
//! local 32 4
//! tolerance 1e-5
//! in float 1503502 random 1 2
//! in float 1503502 random -0.5 0.5
//! in float 1503502 random -0.5 0.5
//! out float 1503502
//! out float 1503502
//! out float 1503502
//! value int 1502
//! value int 1001
//! value float 0.05
#define GRAVITY 9.81f
#define STATE(at) (float3)(depth[at], flow_x[at], flow_y[at])
float3 flux_x(float3 q) {
    float u = q.y / q.x;
    return (float3)(q.y, q.y * u + 0.5f * GRAVITY * q.x * q.x, q.z * u);
}

float3 flux_y(float3 q) { return flux_x(q.xzy).xzy; }

kernel void run(global const float *depth, global const float *flow_x, global const float *flow_y,
                global float *new_depth, global float *new_flow_x, global float *new_flow_y, int nx,
                int ny, float courant) {
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= nx || y >= ny) return;
    float3 west = STATE(y * nx + (x + nx - 1) % nx), east = STATE(y * nx + (x + 1) % nx);
    float3 south = STATE((y + ny - 1) % ny * nx + x), north = STATE((y + 1) % ny * nx + x);
    float3 q = 0.25f * (west + east + south + north) -
               0.5f * courant * (flux_x(east) - flux_x(west) + flux_y(north) - flux_y(south));
    new_depth[y * nx + x] = q.x;
    new_flow_x[y * nx + x] = q.y;
    new_flow_y[y * nx + x] = q.z;
}
