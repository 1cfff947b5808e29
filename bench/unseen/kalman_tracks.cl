/* Filters 50 measurements for each track, with a state and a covariance in a structure. */
//! global 30030
//! local 33
//! in float 3003000 random -1 1
//! out float 600600
//! value int 50
//! value float 0.1
//! tolerance 1e-3
typedef struct {
    float x[4], p[4][4];
} Track;
void predict(Track *t, float dt) {
    for (int i = 0; i < 2; i++) {
        t->x[i] += dt * t->x[i + 2];
        for (int j = 0; j < 4; j++) t->p[i][j] += dt * t->p[i + 2][j];
    }
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 2; j++) t->p[i][j] += dt * t->p[i][j + 2];
        t->p[i][i] += 0.01f;
    }
}
void correct(Track *t, int axis, float measured) {
    float error = measured - t->x[axis], spread = t->p[axis][axis] + 0.2f, gain[4], row[4];
    if (error * error > 4 * spread) return;
    for (int i = 0; i < 4; i++) gain[i] = t->p[i][axis] / spread, row[i] = t->p[axis][i];
    for (int i = 0; i < 4; i++) {
        t->x[i] += gain[i] * error;
        for (int j = 0; j < 4; j++) t->p[i][j] -= gain[i] * row[j];
    }
}
kernel void run(global const float2 *hits, global Track *tracks, int count, float dt) {
    Track t = {{0}, {{1, 0.1f}, {0.1f, 1}, {0, 0, 1}, {0, 0, 0, 1}}};
    for (int k = 0; k < count; k++) {
        float2 hit = hits[k * get_global_size(0) + get_global_id(0)];
        predict(&t, dt);
        correct(&t, 0, hit.x);
        correct(&t, 1, hit.y);
    }
    tracks[get_global_id(0)] = t;
}
