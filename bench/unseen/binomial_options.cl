/* A binomial lattice of 126 steps for four options at once, in groups of 127. */
//! global 32512
//! local 127
//! tolerance 1e-3
//! value int 126
//! in float 1024 random 0 1
//! out float 1024
//! scratch 2032
//! scratch 2032
kernel void run(int steps, global const float4 *random, global float4 *prices, local float4 *a,
                local float4 *b) {
    int t = get_local_id(0);
    float4 u = random[get_group_id(0)];
    float4 spot = 5 + 25 * u, strike = 1 + 30 * u.wzyx, dt = (0.25f + 3 * u) / steps;
    float4 move = 0.3f * sqrt(dt), growth = exp(0.02f * dt), up = exp(move), down = 1 / up;
    float4 p = (growth - down) / (up - down), pu = p / growth, pd = (1 - p) / growth;
    a[t] = fmax(spot * exp(move * (2.0f * t - steps)) - strike, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = steps; j > 0; j -= 2) {
        if (t < j) b[t] = pu * a[t + 1] + pd * a[t];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < j - 1) a[t] = pu * b[t + 1] + pd * b[t];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (t == 0) prices[get_group_id(0)] = a[0];
}
