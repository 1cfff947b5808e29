#include "compiler/builtins/link.h"
#include "compiler/ir/passes.h"
#include "compiler/ir/portable.h"
#include "compiler/lower/lower.h"
#include "compiler/lower/undefined.h"
#include "compiler/shim.h"

#include <string.h>

static void fold_primitive(LLVMModuleRef module, const char *name, uint64_t answer) {
    Value primitive = LLVMGetNamedFunction(module, name);
    if (!primitive) return;
    FOR_EACH_USE(use, primitive) {
        Value call = LLVMGetUser(use);
        ir_replace(call, LLVMConstInt(LLVMTypeOf(call), answer, false));
    }
}

static void fold_target_facts(LLVMModuleRef module, const TargetFacts *target) {
    fold_primitive(module, "__sorrel_relaxed_math", ir_has_module_flag(module, RELAXED_MATH_FLAG));
    fold_primitive(module, "__sorrel_has_fma", target->has_fma);
    fold_primitive(module, "__sorrel_has_estimates", target->has_estimates);
    fold_primitive(module, "__sorrel_has_rough_estimates", target->has_rough_estimates);
    fold_primitive(module, "__sorrel_has_scaling", target->has_scaling);
    fold_primitive(module, "__sorrel_has_rounding", target->has_rounding);
    fold_primitive(module, "__sorrel_has_approximations", target->has_approximations);
    fold_primitive(module, "__sorrel_lanes_drift", target->lanes_drift);
    fold_primitive(module, "__sorrel_has_scopes", target->has_scopes);
    fold_primitive(module, "__sorrel_sub_group_size", target->sub_group_size);
}

static void decide_contraction(Value call, const TargetFacts *target) {
    bool fuse = ir_is(ir_element_type(LLVMTypeOf(call)), LLVMHalfTypeKind) ? target->has_half_fma
                                                                           : target->has_fma;
    g_autoptr(Builder) builder = ir_builder_before(call);
    Value a = LLVMGetOperand(call, 0);
    Value b = LLVMGetOperand(call, 1);
    Value c = LLVMGetOperand(call, 2);
    ir_replace(call, fuse ? IR_INTRINSIC(builder, "llvm.fma", LLVMTypeOf(call), a, b, c)
                          : LLVMBuildFAdd(builder, LLVMBuildFMul(builder, a, b, ""), c, ""));
}

/* `noalias` would let accesses pass barriers. The others promise things of single work-items that
 * do not hold for lanes that are off. */
static void drop_promises(Value function_or_call, unsigned parameter_count) {
    static const char *const promises[] = {"noalias", "noundef", "nofpclass"};
    for (unsigned index = LLVMAttributeReturnIndex; index <= parameter_count; index++)
        for (size_t i = 0; i < G_N_ELEMENTS(promises); i++)
            ir_remove_attribute(function_or_call, index, promises[i]);
    ir_remove_attribute(function_or_call, LLVMAttributeFunctionIndex, "noinline");
}

/* Clang marks every call convergent, which would keep a pure primitive from leaving a loop. */
static void allow_motion(Value call) {
    Value callee = LLVMGetCalledValue(call);
    if (!ir_calls_prefix(call, "__sorrel_") || !ir_is_pure(call)) return;
    ir_remove_attribute(call, LLVMAttributeFunctionIndex, "convergent");
    ir_remove_attribute(callee, LLVMAttributeFunctionIndex, "convergent");
    ir_mark_pure(callee);
}

static void prepare_function(Value function, const TargetFacts *target) {
    drop_promises(function, LLVMCountParams(function));
    ir_remove_attribute(function, LLVMAttributeFunctionIndex, "optnone");
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline", 0);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    FOR_EACH_IN_FUNCTION(instruction, function) {
        if (LLVMCanValueUseFastMathFlags(instruction)) {
            shim_drop_fast_math_flags(instruction);
            ir_set_metadata(instruction, "fpmath", NULL);
        }
        allow_motion(instruction);
        if (ir_calls_prefix(instruction, "llvm.fmuladd."))
            decide_contraction(instruction, target);
        else if (ir_opcode(instruction) == LLVMCall)
            drop_promises(instruction, ir_input_count(instruction));
    }
    undefined_divisions(function);
    undefined_conversions(function, target);
    undefined_promote_variables(function);
    undefined_overflows(function, false);
}

void lower_inline(Value root, const TargetFacts *target) {
    LLVMModuleRef module = LLVMGetGlobalParent(root);
    FOR_EACH_FUNCTION(function, module) {
        if (function != root && !LLVMIsDeclaration(function))
            LLVMSetLinkage(function, LLVMInternalLinkage);
    }
    passes_run(module, "globaldce");
    builtins_link(module);
    fold_target_facts(module, target);
    FOR_EACH_FUNCTION(function, module) {
        if (function != root && !LLVMIsDeclaration(function)) prepare_function(function, target);
    }
    /* Cleaning a function once is cheaper than cleaning each of its copies. */
    passes_run(module, "function(lower-expect,early-cse,simplifycfg),always-inline,globaldce");
    undefined_promote_variables(root);
    undefined_overflows(root, true);
}
