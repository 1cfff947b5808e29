/* Results that the specification leaves to the platform, but that must not depend on the tier: a
 * program would otherwise see them change once a kernel has been tuned. */
#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))
#define ID get_global_linear_id()

//! global=37x11 exact=no
kernel void contraction(global float4 *out, global const float *reals) {
    float a = reals[X], b = reals[Y + 100], c = reals[ID + 200], uniform = reals[7];
    float shared_product = a * b;
    out[ID] =
        (float4)(a * b + c * uniform, shared_product - c, mad(b, uniform, a), b * b + uniform);
}

kernel void sums_keep_their_order(global float *out, global const float *reals) {
    float sum = 0;
    for (int k = 0; k < get_global_size(0); k++) sum += reals[Y * 40 + k] * reals[k * 40 + X];
    out[ID] = sum;
}

/* The tuned tier knows these divisors and exponents, and LLVM would like to fold them. */
kernel void known_operands(global float8 *out, global const float *reals) {
    float x = reals[ID], width = get_global_size(0), half_unit = get_work_dim() * 0.25f;
    out[ID] = (float8)(x / width, pow(fabs(x), half_unit), x * width + 0.1f, sin(width),
                       exp(half_unit), rsqrt(width), native_recip(width), native_exp(half_unit));
}

/* Each function meets a uniform, a row-uniform and a varying operand. */
#define OF_EACH_SHAPE(function) \
    (function(fabs(reals[3])) + function(fabs(reals[Y])) * function(fabs(reals[ID])))

kernel void math_functions(global float8 *out, global const float *reals) {
    out[ID] = (float8)(OF_EACH_SHAPE(sqrt), OF_EACH_SHAPE(rsqrt), OF_EACH_SHAPE(exp),
                       OF_EACH_SHAPE(log), OF_EACH_SHAPE(tanh), OF_EACH_SHAPE(native_sqrt),
                       OF_EACH_SHAPE(native_recip), OF_EACH_SHAPE(native_sin));
}

/* A lane with a huge argument must not change the path that its neighbours take. */
kernel void rare_slow_paths(global double2 *out, global const float *reals) {
    float x = ID % 29 ? reals[ID] : reals[ID] * 1e30f;
    out[ID] = (double2)(sin(x), cos((double)x));
}

kernel void geometry(global float4 *out, global const float4 *reals) {
    out[ID] = normalize(reals[X]) * dot(reals[Y], reals[ID]) + length(reals[ID].xyz);
}

/* The operand is a constant in every tier, in the tuned one, uniform, or varying. */
#define CONVERTED(to, real)                                                                 \
    ((ulong)(to)(real)(scale * 7) * 3 + (ulong)(to)(real)(get_global_size(0) * scale) * 5 + \
     (ulong)(to)(real)(reals[5] * scale) * 7 + (ulong)(to)(real)(reals[ID] * scale))
#define CONVERTED_TO_ALL(real)                                                      \
    (ulong8)(CONVERTED(char, real), CONVERTED(uchar, real), CONVERTED(short, real), \
             CONVERTED(ushort, real), CONVERTED(int, real), CONVERTED(uint, real),  \
             CONVERTED(long, real), CONVERTED(ulong, real))

static ulong8 convert_scaled(float scale, global const float *reals) {
    return CONVERTED_TO_ALL(float) * 11 + CONVERTED_TO_ALL(double);
}

kernel void conversions_out_of_range(global ulong8 *out, global const float *reals) {
    out[ID] = convert_scaled(1e9f, reals) + convert_scaled(-3e18f, reals) * 13 +
              convert_scaled(NAN, reals) * 17;
}

kernel void vectors_out_of_range(global uint16 *out, global const float16 *reals) {
    out[ID] = convert_uint16(reals[ID] * 1e9f) + convert_uint16(convert_uchar16(reals[ID] * 1e9f));
}

//! global=100 local=40 exact=no
//! global=12x10 local=6x5 exact=no
kernel void sub_groups(global float4 *out, global const float *reals) {
    float x = reals[ID];
    out[ID] = (float4)(sub_group_reduce_add(x), sub_group_scan_inclusive_add(x),
                       get_sub_group_id() * 100 + get_sub_group_local_id(), get_sub_group_size());
}

kernel void work_groups(global float2 *out, global const float *reals) {
    out[ID] = (float2)(work_group_reduce_add(reals[ID]), work_group_scan_inclusive_add(reals[ID]));
}

/* Only the tuned tier knows the operands, and it must keep both the value and the branch. */
//! global=64 exact=no
kernel void quotient_overflows(global int *out) {
    int least = get_global_size(0) << 25, minus_one = 63 - get_global_size(0);
    out[X] = least / minus_one + least % minus_one + X;
    if (least / minus_one < 0) out[X + 64] = 1;
}
