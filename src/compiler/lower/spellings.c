#include "compiler/lower/checks.h"
#include "compiler/lower/undefined.h"

static Value step(Builder *builder, Value like, Value pointer, Type type, Value index) {
    if (LLVMIsNull(index)) return pointer;
    index = LLVMBuildIntCast2(builder, index, ir_int_type(builder, 64), true, "");
    return LLVMBuildGEPWithNoWrapFlags(builder, type, pointer, &index, 1, "",
                                       LLVMGEPGetNoWrapFlags(like));
}

static void split_indices(Value gep) {
    g_autoptr(Builder) builder = ir_builder_before(gep);
    Type type = LLVMGetGEPSourceElementType(gep);
    Value pointer = step(builder, gep, LLVMGetOperand(gep, 0), type, LLVMGetOperand(gep, 1));
    for (int i = 2; i < LLVMGetNumOperands(gep); i++) {
        Value index = LLVMGetOperand(gep, i);
        if (ir_is(type, LLVMStructTypeKind)) {
            unsigned field = LLVMConstIntGetZExtValue(index);
            uint64_t offset =
                LLVMOffsetOfElement(LLVMGetModuleDataLayout(ir_module(gep)), type, field);
            pointer = step(builder, gep, pointer, ir_int_type(builder, 8), ir_i64(builder, offset));
            type = LLVMStructGetTypeAtIndex(type, field);
        } else {
            type = LLVMGetElementType(type);
            pointer = step(builder, gep, pointer, type, index);
        }
    }
    ir_replace(gep, pointer);
}

static void spell_as_sum(Value disjoint_or) {
    g_autoptr(Builder) builder = ir_builder_before(disjoint_or);
    Value sum = LLVMBuildNSWAdd(builder, LLVMGetOperand(disjoint_or, 0),
                                LLVMGetOperand(disjoint_or, 1), "");
    if (LLVMIsAInstruction(sum)) LLVMSetNUW(sum, true);
    ir_replace(disjoint_or, sum);
}

static bool is_hint(Value instruction) {
    return ir_calls_prefix(instruction, "llvm.lifetime.") || ir_calls(instruction, "llvm.assume") ||
           ir_calls_prefix(instruction, "llvm.prefetch") ||
           ir_calls(instruction, "llvm.experimental.noalias.scope.decl");
}

static bool is_idle_check(Value call) {
    int64_t passes;
    return ir_calls(call, CHECK) && ir_constant(LLVMGetOperand(call, CHECK_CONDITION), &passes) &&
           passes;
}

void lower_spellings(Value root) {
    undefined_fold_conversions(root);
    FOR_EACH_IN_FUNCTION(instruction, root) {
        LLVMOpcode opcode = ir_opcode(instruction);
        if (opcode == LLVMGetElementPtr &&
            (LLVMGetNumOperands(instruction) != 2 ||
             ir_size(ir_module(instruction), LLVMTypeOf(LLVMGetOperand(instruction, 1))) != 8))
            split_indices(instruction);
        else if (opcode == LLVMOr && LLVMGetIsDisjoint(instruction))
            spell_as_sum(instruction);
        else if (is_hint(instruction) || is_idle_check(instruction))
            LLVMInstructionEraseFromParent(instruction);
    }
}
