/* Walks 40 decision trees of depth up to 8 for each row of features. */
//! global 20020
//! local 77
//! in float 560560 random 0 1
//! in uint 20440 random 0 4294967296
//! in float 20440 random 0 1
//! out float 20020
//! value int 28
//! value int 40
//! tolerance 1e-5
typedef struct {
    ushort feature;
    uchar kind, missing_goes_left;
} Node;
kernel void run(global const float *rows, global const Node *nodes, global const float *values,
                global float *probability, int features, int trees) {
    global const float *row = rows + get_global_id(0) * features;
    float margin = 0;
    for (int t = 0; t < trees; t++) {
        int base = t * 511, n = 0;
        while (n < 255 && nodes[base + n].kind > 15) {
            Node node = nodes[base + n];
            float x = row[node.feature % features];
            bool left = isnan(x) ? node.missing_goes_left & 1 : x < values[base + n];
            n = 2 * n + (left ? 1 : 2);
        }
        margin += values[base + n] - 0.5f;
    }
    probability[get_global_id(0)] = 1 / (1 + exp(-margin));
}
