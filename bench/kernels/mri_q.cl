/* A non-uniform Fourier sum: a sine and a cosine for each voxel and each sample in
 * constant memory. */
//! global 16384 | 524288
//! local 256
//! tolerance 5e-3
//! in float 49152 random -0.5 0.5 | 1572864
//! in float 2048 random -8 8
//! out float 16384 | 524288
//! out float 16384 | 524288
//! value int 512
typedef struct {
    float x, y, z, magnitude;
} Sample;

kernel void run(global const float *voxels, constant Sample *samples, global float *real,
                global float *imaginary, int count) {
    int i = get_global_id(0), n = get_global_size(0);
    float x = voxels[i], y = voxels[n + i], z = voxels[2 * n + i], re = 0, im = 0;
    for (int k = 0; k < count; k++) {
        float phase = 2 * M_PI_F * (samples[k].x * x + samples[k].y * y + samples[k].z * z);
        re += samples[k].magnitude * cos(phase);
        im += samples[k].magnitude * sin(phase);
    }
    real[i] = re;
    imaginary[i] = im;
}
