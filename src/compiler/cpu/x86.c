#include "compiler/cpu/target.h"

#include "compiler/shim.h"

#include "abi/launch.h"

static Target targets[ISA_COUNT] = {
    [ISA_SSE2] = {.processor = "x86-64", .register_count = 16},
    [ISA_AVX2] = {.processor = "x86-64-v3",
                  .register_count = 16,
                  .masked_access_from = 4,
                  .facts = {.has_fma = true, .has_rounding = true}},
    [ISA_AVX512] = {.processor = "x86-64-v4",
                    .register_count = 32,
                    .has_mask_registers = true,
                    .masked_access_from = 1,
                    .gather_from = 4,
                    .scatter_from = 4,
                    .facts = {.has_fma = true,
                              .has_estimates = true,
                              .has_scaling = true,
                              .has_rounding = true}},
};

const Target *target_for(Isa isa) {
    targets[isa].register_bytes = isa_register_bytes(isa);
    targets[isa].facts.sub_group_size = SUB_GROUP_SIZE;
    return &targets[isa];
}

LLVMTargetMachineRef target_machine(const Target *target, bool quick) {
    static const char triple[] = "x86_64-unknown-linux-gnu";
    static LLVMTargetMachineRef machines[ISA_COUNT][2];
    LLVMTargetMachineRef *machine = &machines[target - targets][quick];
    if (*machine) return *machine;
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    *machine = LLVMCreateTargetMachine(LLVMGetTargetFromName("x86-64"), triple, target->processor,
                                       "", quick ? LLVMCodeGenLevelLess : LLVMCodeGenLevelDefault,
                                       LLVMRelocPIC, LLVMCodeModelSmall);
    shim_emit_stack_sizes(*machine);
    return *machine;
}

void target_set_attributes(Value function) {
    LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
    /* Spilled registers would straddle cache lines on a stack that is aligned as the ABI asks. */
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "alignstack", 64);
    /* A large frame must not step over the guard page of the thread that runs it. */
    LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
}
