/* Picks each token's four best experts by insertion and normalises their scores. */
//! global 30016
//! local 64
//! tolerance 1e-5
//! in float 1800000 random 0.01 1
//! out int 120000
//! out float 120000
//! value int 30000
//! value int 60
#define CHOSEN 4
kernel void run(global const float *scores, global int *experts, global float *weights, int tokens,
                int expert_count) {
    int token = get_global_id(0);
    if (token >= tokens) return;
    float best[CHOSEN];
    int index[CHOSEN];
    for (int k = 0; k < CHOSEN; k++) {
        best[k] = -INFINITY;
        index[k] = -1;
    }
    for (int expert = 0; expert < expert_count; expert++) {
        float score = scores[token * expert_count + expert];
        if (score <= best[CHOSEN - 1]) continue;
        int k = CHOSEN - 1;
        for (; k > 0 && best[k - 1] < score; k--) {
            best[k] = best[k - 1];
            index[k] = index[k - 1];
        }
        best[k] = score;
        index[k] = expert;
    }
    float total = 0;
    for (int k = 0; k < CHOSEN; k++) total += best[k];
    for (int k = 0; k < CHOSEN; k++) {
        experts[token * CHOSEN + k] = index[k];
        weights[token * CHOSEN + k] = best[k] / total;
    }
}
