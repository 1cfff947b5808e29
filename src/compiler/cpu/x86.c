/* x86-64, at levels 1, 3 and 4 of its ABI. */
#include "compiler/cpu/target.h"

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

static const Architecture x86 = {.name = "x86-64",
                                 .triple = "x86_64-unknown-linux-gnu",
                                 .initialise = initialise,
                                 .set_attributes = set_attributes,
                                 .lower_primitives = x86_lower_primitives};

Target target_sse2 = {.architecture = &x86, .processor = "x86-64", .register_count = 16};

Target target_avx2 = {.architecture = &x86,
                      .processor = "x86-64-v3",
                      .register_count = 16,
                      .masked_access_from = 4,
                      .facts = {.has_fma = true, .has_rough_rsqrt = true, .has_rounding = true}};

Target target_avx512 = {
    .architecture = &x86,
    .processor = "x86-64-v4",
    .register_count = 32,
    .has_mask_registers = true,
    .masked_access_from = 1,
    .gather_from = 4,
    .scatter_from = 4,
    .facts = {.has_fma = true, .has_estimates = true, .has_scaling = true, .has_rounding = true}};
