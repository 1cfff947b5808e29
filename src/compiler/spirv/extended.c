/* The OpenCL.std instructions, each of which is a built-in function. */
#include "compiler/spirv/reader.h"

#include <spirv/unified1/OpenCL.std.h>
#include <string.h>

enum { SET, NUMBER, FIRST_OPERAND, MOST_OPERANDS = 3 };

#define SAME(name) [OpenCLstd_##name] = {#name}

/* In a name, letter case is ignored, '#' stands for the vector's width and '@' for the rounding
 * mode. `kinds` has a letter of spirv_argument for each operand that is passed; without it, all are
 * passed as signed. */
static const struct Extended {
    const char *name, *kinds;
} functions[] = {
    /* clang-format off */
    SAME(Acos), SAME(Acosh), SAME(Acospi), SAME(Asin), SAME(Asinh), SAME(Asinpi), SAME(Atan),
    SAME(Atan2), SAME(Atanh), SAME(Atanpi), SAME(Atan2pi), SAME(Cbrt), SAME(Ceil), SAME(Copysign),
    SAME(Cos), SAME(Cosh), SAME(Cospi), SAME(Erfc), SAME(Erf), SAME(Exp), SAME(Exp2), SAME(Exp10),
    SAME(Expm1), SAME(Fabs), SAME(Fdim), SAME(Floor), SAME(Fma), SAME(Fmax), SAME(Fmin), SAME(Fmod),
    SAME(Fract), SAME(Frexp), SAME(Hypot), SAME(Ilogb), SAME(Ldexp), SAME(Lgamma), SAME(Lgamma_r),
    SAME(Log), SAME(Log2), SAME(Log10), SAME(Log1p), SAME(Logb), SAME(Mad), SAME(Maxmag),
    SAME(Minmag), SAME(Modf), SAME(Nextafter), SAME(Pow), SAME(Pown), SAME(Powr), SAME(Remainder),
    SAME(Remquo), SAME(Rint), SAME(Rootn), SAME(Round), SAME(Rsqrt), SAME(Sin), SAME(Sincos),
    SAME(Sinh), SAME(Sinpi), SAME(Sqrt), SAME(Tan), SAME(Tanh), SAME(Tanpi), SAME(Tgamma),
    SAME(Trunc), SAME(Half_cos), SAME(Half_divide), SAME(Half_exp), SAME(Half_exp2),
    SAME(Half_exp10), SAME(Half_log), SAME(Half_log2), SAME(Half_log10), SAME(Half_powr),
    SAME(Half_recip), SAME(Half_rsqrt), SAME(Half_sin), SAME(Half_sqrt), SAME(Half_tan),
    SAME(Native_cos), SAME(Native_divide), SAME(Native_exp), SAME(Native_exp2), SAME(Native_exp10),
    SAME(Native_log), SAME(Native_log2), SAME(Native_log10), SAME(Native_powr), SAME(Native_recip),
    SAME(Native_rsqrt), SAME(Native_sin), SAME(Native_sqrt), SAME(Native_tan), SAME(Clz), SAME(Ctz),
    SAME(Rotate), SAME(Popcount), SAME(Degrees), SAME(Mix), SAME(Radians), SAME(Step),
    SAME(Smoothstep), SAME(Sign), SAME(Cross), SAME(Distance), SAME(Length), SAME(Normalize),
    SAME(Fast_distance), SAME(Fast_length), SAME(Fast_normalize), SAME(Bitselect), SAME(Select),
    /* clang-format on */

    [OpenCLstd_Nan] = {"nan", "u"},
    [OpenCLstd_SAbs] = {"abs"},
    [OpenCLstd_SAbs_diff] = {"abs_diff"},
    [OpenCLstd_SAdd_sat] = {"add_sat"},
    [OpenCLstd_UAdd_sat] = {"add_sat", "uu"},
    [OpenCLstd_SHadd] = {"hadd"},
    [OpenCLstd_UHadd] = {"hadd", "uu"},
    [OpenCLstd_SRhadd] = {"rhadd"},
    [OpenCLstd_URhadd] = {"rhadd", "uu"},
    [OpenCLstd_SClamp] = {"clamp"},
    [OpenCLstd_UClamp] = {"clamp", "uuu"},
    [OpenCLstd_SMad_hi] = {"mad_hi"},
    [OpenCLstd_UMad_sat] = {"mad_sat", "uuu"},
    [OpenCLstd_SMad_sat] = {"mad_sat"},
    [OpenCLstd_SMax] = {"max"},
    [OpenCLstd_UMax] = {"max", "uu"},
    [OpenCLstd_SMin] = {"min"},
    [OpenCLstd_UMin] = {"min", "uu"},
    [OpenCLstd_SMul_hi] = {"mul_hi"},
    [OpenCLstd_SSub_sat] = {"sub_sat"},
    [OpenCLstd_USub_sat] = {"sub_sat", "uu"},
    [OpenCLstd_U_Upsample] = {"upsample", "uu"},
    [OpenCLstd_S_Upsample] = {"upsample", "su"},
    [OpenCLstd_SMad24] = {"mad24"},
    [OpenCLstd_UMad24] = {"mad24", "uuu"},
    [OpenCLstd_SMul24] = {"mul24"},
    [OpenCLstd_UMul24] = {"mul24", "uu"},
    [OpenCLstd_UAbs] = {"abs", "u"},
    [OpenCLstd_UAbs_diff] = {"abs_diff", "uu"},
    [OpenCLstd_UMul_hi] = {"mul_hi", "uu"},
    [OpenCLstd_UMad_hi] = {"mad_hi", "uuu"},
    [OpenCLstd_FClamp] = {"clamp"},
    [OpenCLstd_FMax_common] = {"max"},
    [OpenCLstd_FMin_common] = {"min"},
    [OpenCLstd_Vloadn] = {"vload#", "uk"},
    [OpenCLstd_Vstoren] = {"vstore#", "sus"},
    [OpenCLstd_Vload_half] = {"vload_half", "uk"},
    [OpenCLstd_Vload_halfn] = {"vload_half#", "uk"},
    [OpenCLstd_Vstore_half] = {"vstore_half", "sus"},
    [OpenCLstd_Vstore_half_r] = {"vstore_half@", "sus"},
    [OpenCLstd_Vstore_halfn] = {"vstore_half#", "sus"},
    [OpenCLstd_Vstore_halfn_r] = {"vstore_half#@", "sus"},
    [OpenCLstd_Vloada_halfn] = {"vloada_half#", "uk"},
    [OpenCLstd_Vstorea_halfn] = {"vstorea_half#", "sus"},
    [OpenCLstd_Vstorea_halfn_r] = {"vstorea_half#@", "sus"},
    [OpenCLstd_Shuffle] = {"shuffle", "su"},
    [OpenCLstd_Shuffle2] = {"shuffle2", "ssu"},
    [OpenCLstd_Prefetch] = {"prefetch", "ku"},
};

static const char *function_name(Translation *t, const Instruction *in, const char *pattern) {
    Type vector = result_type(t, in);
    if (ir_is(vector, LLVMVoidTypeKind)) vector = LLVMTypeOf(operand(t, in, FIRST_OPERAND));
    return spirv_print(
        t, "%s%.0u%s",
        (char *)pool_adopt(t->pool, g_ascii_strdown(pattern, strcspn(pattern, "#@"))),
        strchr(pattern, '#') ? ir_element_count(vector) : 0,
        strchr(pattern, '@') ? spirv_rounding_suffix(in->operands[in->count - 1]) : "");
}

/* As in C. Producers need not have done it. */
static Value promote(Translation *t, Value value) {
    Type type = LLVMTypeOf(value);
    if (ir_is(type, LLVMHalfTypeKind) || ir_is(type, LLVMFloatTypeKind))
        return LLVMBuildFPExt(t->builder, value, LLVMDoubleTypeInContext(t->context), "");
    bool is_narrow = ir_is(type, LLVMIntegerTypeKind) && LLVMGetIntTypeWidth(type) < 32;
    return is_narrow ? LLVMBuildZExt(t->builder, value, ir_int_type(t->builder, 32), "") : value;
}

static Value print(Translation *t, const Instruction *in) {
    Type format = ir_pointer_type(t->builder, SPACE_CONSTANT);
    unsigned count = in->count - FIRST_OPERAND;
    Value *arguments = POOL_NEW(t->pool, Value, count);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = promote(t, operand(t, in, FIRST_OPERAND + i));
    if (LLVMTypeOf(arguments[0]) != format)
        spirv_fail(t, "printf's format must point to constant memory");
    Type type = LLVMFunctionType(ir_int_type(t->builder, 32), &format, 1, true);
    return ir_call(t->builder, spirv_import(t, "printf", type), arguments, count);
}

static Value extended(Translation *t, Instruction *in) {
    if (in->set == SET_WITHOUT_EFFECT) return NULL;
    if (in->set != SET_OPENCL) spirv_fail(t, "Sorrel does not have this set of instructions");
    if (in->operands[NUMBER] == OpenCLstd_Printf) return print(t, in);

    const struct Extended *function = &functions[in->operands[NUMBER]];
    unsigned count = function->kinds ? strlen(function->kinds) : in->count - FIRST_OPERAND;
    Argument arguments[MOST_OPERANDS];
    for (unsigned i = 0; i < count; i++)
        arguments[i] =
            spirv_argument(t, in, FIRST_OPERAND + i, function->kinds ? function->kinds[i] : 's');
    return spirv_call(t, function_name(t, in, function->name), result_type(t, in), arguments,
                      count);
}

const Rule spirv_extended_rules[] = {
    {SpvOpExtInst, extended},
    {0},
};
