/* Fan-beam tomography: each pixel sums interpolated detector readings over 180 views. */
//! global 304 304
//! local 16 16
//! in float 92160 random 0 1
//! out float 90601
//! value int 301
//! value int 180
//! value int 512
//! value float 600
//! tolerance 1e-3
kernel void run(global const float *sinogram, global float *slice, int n, int views, int detectors,
                float source) {
    int ix = get_global_id(0), iy = get_global_id(1);
    if (ix >= n || iy >= n) return;
    float x = ix - 0.5f * n, y = iy - 0.5f * n, sum = 0;
    for (int v = 0; v < views; v++) {
        float angle = 2 * M_PI_F * v / views, c = cos(angle), s = sin(angle);
        float scale = source / (source + x * s - y * c);
        float t = (x * c + y * s) * scale + 0.5f * detectors, whole = floor(t);
        int k = (int)whole;
        if (k >= 0 && k < detectors - 1)
            sum += scale * scale *
                   mix(sinogram[v * detectors + k], sinogram[v * detectors + k + 1], t - whole);
    }
    slice[iy * n + ix] = sum * M_PI_F / views;
}
