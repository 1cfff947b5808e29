/* Applies a sequence of Givens rotations to neighbouring rows of a matrix, eight columns at a time.
 */
//! global 252
//! local 4
//! tolerance 1e-3
//! in float 2016000 random -1 1
//! in float 999 random -3 3
//! out float 2016000
//! value int 1000
//! value int 252
kernel void run(global const float8 *restrict matrix, global const float *restrict angles,
                global float8 *restrict rotated, int rows, int pitch) {
    int column = get_global_id(0);
    float8 upper = matrix[column];
    for (int row = 0; row < rows - 1; row++) {
        float cosine, sine = sincos(angles[row], &cosine);
        float8 lower = matrix[(row + 1) * pitch + column];
        rotated[row * pitch + column] = cosine * upper + sine * lower;
        upper = cosine * lower - sine * upper;
    }
    rotated[(rows - 1) * pitch + column] = upper;
}
