/* One Jacobi iteration of Horn and Schunck's dense optical flow. */
//! global 1919 1079
//! tolerance 1e-4
//! in float 4141202 random -2 2
//! in float 2070601 random -1 1
//! in float 2070601 random -1 1
//! in float 2070601 random -1 1
//! out float 4141202
//! value float 0.2
kernel void run(global const float2 *flow, global const float *along_x, global const float *along_y,
                global const float *along_t, global float2 *next, float smoothness) {
    int x = get_global_id(0), y = get_global_id(1), width = get_global_size(0),
        height = get_global_size(1);
    int at = y * width + x;
    int left = x > 0 ? at - 1 : at, right = x < width - 1 ? at + 1 : at;
    int up = y > 0 ? at - width : at, down = y < height - 1 ? at + width : at;
    float2 mean = 0.25f * (flow[left] + flow[right] + flow[up] + flow[down]);
    float2 gradient = (float2)(along_x[at], along_y[at]);
    next[at] = mean - gradient * (dot(gradient, mean) + along_t[at]) /
                          (dot(gradient, gradient) + smoothness);
}
