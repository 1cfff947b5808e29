/* Factors and solves one 7x7 positive definite system of doubles in each work-item. */
//! global 60000
//! local 24
//! in double 2940000 random -1 1
//! in double 420000 random -1 1
//! out double 420000
//! value double 9
//! tolerance 1e-10
#define N 7
kernel void run(global const double *matrices, global const double *sides, global double *solutions,
                double ridge) {
    size_t id = get_global_id(0);
    global const double *a = matrices + id * N * N;
    double l[N][N], y[N];
    for (int i = 0; i < N; i++)
        for (int j = 0; j <= i; j++) {
            double sum = a[i * N + j] + (i == j ? ridge : 0);
            for (int k = 0; k < j; k++) sum -= l[i][k] * l[j][k];
            l[i][j] = i == j ? sqrt(sum) : sum / l[j][j];
        }
    for (int i = 0; i < N; i++) {
        double sum = sides[id * N + i];
        for (int k = 0; k < i; k++) sum -= l[i][k] * y[k];
        y[i] = sum / l[i][i];
    }
    for (int i = N - 1; i >= 0; i--) {
        for (int k = i + 1; k < N; k++) y[i] -= l[k][i] * y[k];
        solutions[id * N + i] = y[i] /= l[i][i];
    }
}
