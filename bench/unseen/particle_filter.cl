/* Likelihoods of particles in double precision, with Gaussian noise and look-ups in a frame. */
//! global 100352
//! local 512
//! tolerance 1e-8
//! in int 100000 random 1 2000000000
//! in uchar 262144 random 0 256
//! in int 90 random -5 6
//! out double 100000
//! value int 100000
double next_uniform(int *seed) {
    *seed = (1103515245u * *seed + 12345) & 0x7fffffff;
    return (*seed + 1.0) / 2147483649.0;
}
double next_normal(int *seed) {
    double u = next_uniform(seed), v = next_uniform(seed);
    return sqrt(-2 * log(u)) * cos(2 * M_PI * v);
}
kernel void run(global const int *seeds, global const uchar *frame, global const int *disk,
                global double *weights, int n) {
    int i = get_global_id(0);
    if (i >= n) return;
    int seed = seeds[i];
    int x = round(256 + 20 * next_normal(&seed)), y = round(256 + 10 * next_normal(&seed));
    double likelihood = 0;
    for (int k = 0; k < 45; k++) {
        double pixel = frame[(y + disk[2 * k]) * 512 + x + disk[2 * k + 1]];
        likelihood += ((pixel - 100) * (pixel - 100) - (pixel - 160) * (pixel - 160)) / 5000;
    }
    weights[i] = exp(likelihood / 45);
}
