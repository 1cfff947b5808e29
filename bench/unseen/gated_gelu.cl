/* Gated GELU of a transformer's feed-forward layer, from activations stored as halves. */
//! global 688 1536
//! tolerance 1e-4
//! in uchar 16908288 random 44 68
//! in float 2752 random -3 1
//! out float 4227072
//! value int 2752
kernel void run(global const half *hidden, global const float4 *bias, global float4 *out,
                int width) {
    int column = get_global_id(0), token = get_global_id(1);
    global const half *row = hidden + (size_t)token * 2 * width;
    float4 gate = vload_half4(column, row) + bias[column], value = vload_half4(column, row + width);
    float4 inner = 0.7978845608f * gate * (1.0f + 0.044715f * gate * gate);
    out[token * (width / 4) + column] = 0.5f * gate * (1.0f + tanh(inner)) * value;
}
