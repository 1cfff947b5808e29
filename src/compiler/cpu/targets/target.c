#include "compiler/cpu/targets/target.h"

#include "abi/launch.h"
#include "compiler/shim.h"

static Target *const targets[ISA_COUNT] = {
    [ISA_SSE2] = &target_sse2,     [ISA_AVX2] = &target_avx2,
    [ISA_AVX512] = &target_avx512, [ISA_AVX512_VBMI] = &target_avx512_vbmi,
    [ISA_NEON] = &target_neon,
};

const Target *target_for(Isa isa) {
    Target *target = targets[isa];
    target->isa = isa;
    target->register_bytes = isa_register_bytes(isa);
    target->facts.sub_group_size = SUB_GROUP_SIZE;
    return target;
}

LLVMTargetMachineRef target_machine(const Target *target, bool quick) {
    static LLVMTargetMachineRef machines[ISA_COUNT][2];
    LLVMTargetMachineRef *machine = &machines[target->isa][quick];
    if (*machine) return *machine;
    const Architecture *architecture = target->architecture;
    architecture->initialise();
    *machine = LLVMCreateTargetMachine(
        LLVMGetTargetFromName(architecture->name), architecture->triple, target->processor,
        target->features ? target->features : "",
        quick ? LLVMCodeGenLevelLess : LLVMCodeGenLevelDefault, LLVMRelocPIC, LLVMCodeModelSmall);
    shim_emit_stack_sizes(*machine);
    return *machine;
}

void target_set_attributes(const Target *target, Value function) {
    /* A large frame must not step over the guard page of the thread that runs it. */
    LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
    if (target->architecture->set_attributes) target->architecture->set_attributes(function);
}
