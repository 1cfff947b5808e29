/* Laplace stiffness matrices of linear tetrahedra in an unstructured mesh. */
//! global 200064
//! local 96
//! tolerance 1e-6
//! in int 800000 ramp 0.05 3000
//! in double 129000 random 0 1
//! out double 3200000
//! value int 200000
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void run(global const int4 *elements, global const double *nodes, global double *stiffness,
                int count) {
    int element = get_global_id(0);
    if (element >= count) return;
    int4 corner = elements[element];
    double3 origin = vload3(corner.x, nodes);
    double3 a = vload3(corner.y, nodes) - origin, b = vload3(corner.z, nodes) - origin;
    double3 c = vload3(corner.w, nodes) - origin;
    double3 normal[4];
    normal[1] = cross(b, c);
    normal[2] = cross(c, a);
    normal[3] = cross(a, b);
    normal[0] = -(normal[1] + normal[2] + normal[3]);
    double determinant = fabs(dot(a, normal[1]));
    double scale = determinant > 1e-8 ? 1 / (6 * determinant) : 0;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            stiffness[(i * 4 + j) * count + element] = scale * dot(normal[i], normal[j]);
}
