/* x86-64, at levels 1, 3 and 4 of its ABI. */
#include "compiler/cpu/targets/target.h"

static void initialise(void) {
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
}

static void set_attributes(Value function) {
    LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
    /* Spilled registers would straddle cache lines on a stack that is aligned as the ABI asks. */
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "alignstack", 64);
}

static Value permute_one(Builder *builder, Value first, Value second G_GNUC_UNUSED, Value indices) {
    return IR_INTRINSIC(builder, "llvm.x86.avx2.permd", LLVMTypeOf(first), first, indices);
}

static Value permute_two(Builder *builder, Value first, Value second, Value indices) {
    return IR_INTRINSIC(builder, "llvm.x86.avx512.vpermi2var.d.512", LLVMTypeOf(first), first,
                        indices, second);
}

/* LLVM 22 merges a truncation into a masked store, and if it then finds that only one lane is on,
 * it stores that lane at its old width. A fence, which is no instruction, keeps the two apart. */
static void fence_stored_integers(Value store) {
    enum { SMALLEST_REGISTER_BITS = 128, FLOAT_BITS = 32 };
    Value stored = LLVMGetOperand(store, 0);
    Type element = LLVMGetElementType(LLVMTypeOf(stored));
    if (LLVMIsConstant(stored) || !ir_is(element, LLVMIntegerTypeKind) ||
        LLVMGetIntTypeWidth(element) > FLOAT_BITS)
        return;
    g_autoptr(Builder) builder = ir_builder_before(store);
    unsigned bits = LLVMGetIntTypeWidth(element), lanes = LLVMGetVectorSize(LLVMTypeOf(stored));
    unsigned padded_lanes = MAX(lanes, SMALLEST_REGISTER_BITS / bits);
    Value padded = ir_slice(builder, stored, 0, padded_lanes);
    Type reals = LLVMVectorType(LLVMFloatTypeInContext(LLVMGetTypeContext(element)),
                                padded_lanes * bits / FLOAT_BITS);
    /* Poison in a lane that is off must not spread to its neighbours in a float. */
    Value fenced =
        IR_INTRINSIC(builder, "llvm.arithmetic.fence", reals,
                     LLVMBuildBitCast(builder, LLVMBuildFreeze(builder, padded, ""), reals, ""));
    LLVMSetOperand(
        store, 0,
        ir_slice(builder, LLVMBuildBitCast(builder, fenced, LLVMTypeOf(padded), ""), 0, lanes));
}

static void lower_primitives(Value function) {
    x86_lower_primitives(function);
    FOR_EACH_IN_FUNCTION(call, function) {
        if (ir_calls_prefix(call, "llvm.masked.store.")) fence_stored_integers(call);
    }
}

static const Architecture x86 = {.name = "x86-64",
                                 .triple = "x86_64-unknown-linux-gnu",
                                 .initialise = initialise,
                                 .set_attributes = set_attributes,
                                 .lower_primitives = lower_primitives};

Target target_sse2 = {.architecture = &x86, .processor = "x86-64", .register_count = 16};

Target target_avx2 = {
    .architecture = &x86,
    .processor = "x86-64-v3",
    .register_count = 16,
    .masked_access_from = 4,
    .permute = permute_one,
    .permuted_registers = 1,
    .largest_table = 128,
    .facts = {.has_fma = true, .has_rough_estimates = true, .has_rounding = true}};

#define AVX512_TARGET                                                                     \
    .architecture = &x86, .processor = "x86-64-v4", .register_count = 32,                 \
    .has_mask_registers = true, .has_long_arithmetic = true, .masked_access_from = 1,     \
    .gather_from = 4, .scatter_from = 4, .permute = permute_two, .permuted_registers = 2, \
    .largest_table = 1024,                                                                \
    .facts = {.has_fma = true,                                                            \
              .has_estimates = true,                                                      \
              .has_scaling = true,                                                        \
              .conversions = CONVERSIONS_OF_BOTH_SIGNS,                                   \
              .has_rounding = true}

Target target_avx512 = {AVX512_TARGET};

Target target_avx512_vbmi = {
    AVX512_TARGET,
    .features = "+avx512vbmi,+avx512vbmi2,+avx512vnni,+avx512vpopcntdq,+avx512bitalg,+gfni"};
