/* The dihedral angle and periodic torsion energy of each bonded quadruple of atoms. */
//! global 200064
//! local 64
//! tolerance 2e-3
//! in float 200000 random -10 10
//! in int 200003 random 0 49990
//! in float 400006 random 0.1 3
//! in uchar 200003 random 1 5
//! out float 200003
//! value int 200003
kernel void run(global const float4 *atoms, global const int *first_atoms,
                global const float2 *parameters, global const uchar *periods,
                global float *energies, int count) {
    int torsion = get_global_id(0);
    if (torsion >= count) return;
    int i = first_atoms[torsion];
    float3 a = atoms[i + 1].xyz - atoms[i].xyz, b = atoms[i + 2].xyz - atoms[i + 1].xyz,
           c = atoms[i + 3].xyz - atoms[i + 2].xyz;
    float3 first = cross(a, b), second = cross(b, c);
    float angle = atan2(length(b) * dot(a, second), dot(first, second));
    float2 parameter = parameters[torsion];
    energies[torsion] = parameter.x * (1 + cos(periods[torsion] * angle - parameter.y));
}
