#include "compiler/cpu/target.h"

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
                              .has_ldexp = true,
                              .has_rounding = true}},
};

const Target *target_for(Isa isa) {
    targets[isa].register_bytes = isa_register_bytes(isa);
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
    return *machine;
}

void target_set_attributes(Value function) {
    LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
    /* A large frame must not step over the guard page of the thread that runs it. */
    LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
}

/* Every width uses the one 16-lane instruction, so that all give the same bits. */
static Value estimate(Builder *builder, const char *intrinsic, Value input) {
    enum { LANES = 16 };
    if (!ir_is(LLVMTypeOf(input), LLVMVectorTypeKind))
        return LLVMBuildExtractElement(
            builder, estimate(builder, intrinsic, ir_splat(builder, input, LANES)),
            ir_i32(builder, 0), "");
    unsigned lanes = LLVMGetVectorSize(LLVMTypeOf(input));
    if (lanes > LANES) {
        Value halves[2];
        for (unsigned i = 0; i < 2; i++)
            halves[i] =
                estimate(builder, intrinsic, ir_slice(builder, input, i * lanes / 2, lanes / 2));
        return ir_concatenate(builder, halves, 2);
    }
    Value whole = ir_slice(builder, input, 0, LANES);
    Type type = LLVMTypeOf(whole);
    Value all_lanes = LLVMConstAllOnes(ir_int_type(builder, LANES));
    return ir_slice(builder,
                    IR_INTRINSIC(builder, intrinsic, type, whole, LLVMConstNull(type), all_lanes),
                    0, lanes);
}

void target_lower_estimates(Value function) {
    static const struct {
        const char *primitive, *intrinsic;
    } estimates[] = {
        {"__sorrel_reciprocal_estimate", "llvm.x86.avx512.rcp14.ps.512"},
        {"__sorrel_rsqrt_estimate", "llvm.x86.avx512.rsqrt14.ps.512"},
    };
    FOR_EACH_IN_FUNCTION(call, function) {
        for (size_t i = 0; i < G_N_ELEMENTS(estimates); i++) {
            if (!ir_calls_prefix(call, estimates[i].primitive)) continue;
            g_autoptr(Builder) builder = ir_builder_before(call);
            ir_replace(call, estimate(builder, estimates[i].intrinsic, LLVMGetOperand(call, 0)));
            break;
        }
    }
}
