/* Variables outside functions. */
#include "common.h"

global uint first[64], second[64];
global uint *constant both[] = {first, second};
global uint * constant * constant holders[] = {both, both + 1};

//! global=64
kernel void constants_point_to_variables(global uint *out, global const uint *in) {
    global uint *own[] = {second, first, second};
    first[X] = second[X] = 0;
    own[in[X] % 3][X] += 1;
    (*holders[in[X + 64] & 1])[X] += 2;
    out[X] = first[X] * 10 + second[X];
}

constant uint WARP_SZ[] = {1, 2, 3}, sorrel_kernel[] = {4, 5, 6};

kernel void names_mean_nothing_to_the_target(global uint *out, global const uint *in) {
    out[X] = WARP_SZ[in[X] % 3] * 10 + sorrel_kernel[in[X + 64] % 3];
}

kernel void addresses_in_a_vector(global uint *out, global const uint *in) {
    ulong2 addresses = (ulong2)((ulong)WARP_SZ, (ulong)sorrel_kernel);
    out[X] = *(constant uint *)addresses[in[X] & 1];
}
