#include "compiler/ir/portable.h"
#include "compiler/lower/lower.h"
#include "compiler/shim.h"

#include <string.h>

static bool is_handle(Value value) { return ir_is(LLVMTypeOf(value), LLVMTargetExtTypeKind); }

/* What a call that makes or opens a handle amounts to; NULL for any other instruction. */
static Value converted(Builder *builder, Value call) {
    if (ir_calls_prefix(call, HANDLE_FROM_POINTER) ||
        strstr(ir_callee(call), "__sorrel_descriptor"))
        return LLVMGetOperand(call, 0);
    if (ir_calls(call, SAMPLER_FROM_BITS))
        return LLVMBuildIntToPtr(builder, LLVMGetOperand(call, 0), LLVMTypeOf(call), "");
    if (ir_calls(call, "__sorrel_sampler_bits"))
        return LLVMBuildPtrToInt(builder, LLVMGetOperand(call, 0), LLVMTypeOf(call), "");
    return NULL;
}

void lower_handles(Value root) {
    Type pointer = LLVMPointerTypeInContext(LLVMGetValueContext(root), SPACE_CONSTANT);
    FOR_EACH_IN_FUNCTION(instruction, root) {
        if (is_handle(instruction)) shim_set_type(instruction, pointer);
        for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
            Value operand = LLVMGetOperand(instruction, i);
            if (LLVMIsConstant(operand) && is_handle(operand))
                LLVMSetOperand(instruction, i, LLVMConstNull(pointer));
        }
    }
    FOR_EACH_IN_FUNCTION(instruction, root) {
        if (ir_opcode(instruction) != LLVMCall) continue;
        g_autoptr(Builder) builder = ir_builder_before(instruction);
        Value replacement = converted(builder, instruction);
        if (replacement) ir_replace(instruction, replacement);
    }
}
