/* The approximations of the special function units. */
#include "builtins/ptx/grid.h"

/* A compiler that knew the operand would work out a better result than the hardware does, and the
 * tiers would differ. */
HELPER float disguised(float x) { return as_float(as_uint(x) ^ (uint)__ptx_grid()->zero); }

#define DEFINE_APPROXIMATION(name, intrinsic)                                       \
    PURE_PRIMITIVE float approximate_##name(float x) __asm("llvm.nvvm." intrinsic); \
    float __ptx_approximate_##name(float x) { return approximate_##name(disguised(x)); }
DEFINE_APPROXIMATION(rsqrt, "rsqrt.approx.f")
DEFINE_APPROXIMATION(sqrt, "sqrt.approx.f")
DEFINE_APPROXIMATION(exp2, "ex2.approx.f32")
DEFINE_APPROXIMATION(log2, "lg2.approx.f")
DEFINE_APPROXIMATION(sin, "sin.approx.f")
DEFINE_APPROXIMATION(cos, "cos.approx.f")

PURE_PRIMITIVE float reciprocal(float x) __asm("llvm.nvvm.rcp.approx.ftz.f");

/* Good to 2 ulp. The scale keeps the divisor and its reciprocal normal. Unlike PTX's div.full, this
 * lets divisions by one number share that reciprocal. */
float __ptx_approximate_divide(float x, float y) {
    float size = __builtin_fabsf(y);
    float scale = size > 0x1p126f ? 0.25f : size < 0x1p-126f ? 0x1p24f : 1;
    return x * scale * reciprocal(disguised(y * scale));
}
