/* AArch64, with only what every such processor has: ARMv8.0 and NEON. */
#include "compiler/cpu/targets/target.h"

static void initialise(void) {
    LLVMInitializeAArch64TargetInfo();
    LLVMInitializeAArch64Target();
    LLVMInitializeAArch64TargetMC();
    LLVMInitializeAArch64AsmPrinter();
}

/* fmin and fmax must pass over any NaN, but FMINNM and FMAXNM do so only for quiet ones. For these
 * other intrinsics, LLVM quietens the operands first. */
static void lower_primitives(Value function) {
    FOR_EACH_IN_FUNCTION(call, function) {
        bool is_minimum = ir_calls_prefix(call, "llvm.minnum.");
        if (!is_minimum && !ir_calls_prefix(call, "llvm.maxnum.")) continue;
        g_autoptr(Builder) builder = ir_builder_before(call);
        ir_replace(call, IR_INTRINSIC(builder, is_minimum ? "llvm.minimumnum" : "llvm.maximumnum",
                                      LLVMTypeOf(call), LLVMGetOperand(call, 0),
                                      LLVMGetOperand(call, 1)));
    }
}

static const Architecture aarch64 = {.name = "aarch64",
                                     .triple = "aarch64-unknown-linux-gnu",
                                     .initialise = initialise,
                                     .lower_primitives = lower_primitives};

Target target_neon = {
    .architecture = &aarch64,
    .processor = "generic",
    .register_count = 32,
    .facts = {.has_fma = true, .has_rounding = true, .conversions = CONVERSIONS_SATURATE}};
