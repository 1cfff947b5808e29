/* 3x3 pooling at stride 2 with the winner's index, as frameworks write it: one flat index. */
//! global 774400 | 6195200
//! local 256
//! in float 3154176 random -1 1 | 25233408
//! out float 774400 | 6195200
//! out int 774400 | 6195200
//! value int 111
//! value int 55
//! value int 3
//! value int 2
kernel void run(global const float *input, global float *output, global int *winners, int side,
                int pooled, int window, int stride) {
    int i = get_global_id(0);
    int x0 = i % pooled * stride, y0 = i / pooled % pooled * stride, map = i / pooled / pooled;
    input += map * side * side;
    float best = -FLT_MAX;
    int winner = -1;
    for (int y = y0; y < min(y0 + window, side); y++) {
        for (int x = x0; x < min(x0 + window, side); x++) {
            if (input[y * side + x] > best) {
                winner = y * side + x;
                best = input[winner];
            }
        }
    }
    output[i] = best;
    winners[i] = winner;
}
