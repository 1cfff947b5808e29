/* Products of complex 3 by 3 link matrices on a lattice, one work-item for each entry. */
//! global 1179648
//! local 36
//! tolerance 1e-5
//! in float 2359296 random -1 1
//! in float 72 random -1 1
//! out float 2359296
typedef struct {
    float real, imaginary;
} Complex;
typedef struct {
    Complex entry[3][3];
} Matrix;
typedef struct {
    Matrix link[4];
} Site;

kernel void run(global const Site *lattice, global const Matrix *transform, global Site *result) {
    int id = get_global_id(0), site = id / 36;
    int direction = id % 36 / 9, row = id % 9 / 3, column = id % 3;
    Complex sum = {0, 0};
    for (int k = 0; k < 3; k++) {
        Complex a = lattice[site].link[direction].entry[row][k];
        Complex b = transform[direction].entry[k][column];
        sum.real += a.real * b.real - a.imaginary * b.imaginary;
        sum.imaginary += a.real * b.imaginary + a.imaginary * b.real;
    }
    result[site].link[direction].entry[row][column] = sum;
}
