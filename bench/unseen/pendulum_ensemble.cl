/* Integrates damped, driven pendulums by fourth-order Runge-Kutta steps. */
//! global 3001
//! tolerance 1e-3
//! in float 6002 random -1 1
//! in float 3001 random 0.1 0.6
//! out float 6002
//! value float 0.02
//! value int 100
float2 derivative(float2 state, float time, float drive) {
    return (float2)(state.y, drive * cos(0.667f * time) - 0.5f * state.y - sin(state.x));
}

kernel void run(global const float2 *initial, global const float *drives, global float2 *final,
                float dt, int steps) {
    int id = get_global_id(0);
    float2 state = initial[id];
    float drive = drives[id];
    for (int step = 0; step < steps; step++) {
        float time = step * dt;
        float2 k1 = derivative(state, time, drive);
        float2 k2 = derivative(state + 0.5f * dt * k1, time + 0.5f * dt, drive);
        float2 k3 = derivative(state + 0.5f * dt * k2, time + 0.5f * dt, drive);
        float2 k4 = derivative(state + dt * k3, time + dt, drive);
        state += dt / 6 * (k1 + 2 * (k2 + k3) + k4);
    }
    final[id] = state;
}
