/* The sigmoid focal loss of each anchor and class, and its gradient. */
//! global 728091
//! tolerance 1e-4
//! in float 728091 random -6 6
//! in int 8001 random -1 91
//! out float 728091
//! out float 728091
//! value int 91
//! value float 0.25
//! value float 1.5
kernel void run(global const float *logits, global const int *targets, global float *losses,
                global float *gradients, int classes, float alpha, float focus) {
    int i = get_global_id(0);
    bool positive = targets[i / classes] == i % classes;
    float z = positive ? logits[i] : -logits[i], p = 1 / (1 + exp(-z));
    float weight = (positive ? alpha : 1 - alpha) * pow(1 - p, focus),
          log_p = log(fmax(p, FLT_MIN));
    losses[i] = -weight * log_p;
    gradients[i] = (positive ? weight : -weight) * (focus * p * log_p - (1 - p));
}
