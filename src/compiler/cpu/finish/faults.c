/* A failed check calls the launch's FaultHandler. */
#include "abi/launch.h"
#include "compiler/cpu/finish/finish.h"
#include "compiler/lower/checks.h"

#include <stddef.h>

void faults_raise(Builder *builder, const Value *operands, Value lane, Value row) {
    Value function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
    Value arguments[] = {operands[CHECK_SITE],
                         operands[CHECK_OBJECT],
                         operands[CHECK_OFFSET],
                         operands[CHECK_SIZE],
                         LLVMBuildAdd(builder, LLVMGetParam(function, PARAMETER_X), lane, ""),
                         LLVMBuildAdd(builder, LLVMGetParam(function, PARAMETER_Y), row, ""),
                         LLVMGetParam(function, PARAMETER_Z)};
    Value handler = item_launch_field(builder, LLVMGetParam(function, PARAMETER_LAUNCH),
                                      offsetof(LaunchBlock, on_fault), ir_pointer_type(builder, 0));
    LLVMBuildCall2(builder, ir_procedure_type(arguments, G_N_ELEMENTS(arguments)), handler,
                   arguments, G_N_ELEMENTS(arguments), "");
    LLVMBuildUnreachable(builder);
}

void faults_lower(Value function) {
    FOR_EACH_IN_FUNCTION(check, function) {
        if (!ir_calls(check, CHECK)) continue;
        Value operands[CHECK_OPERAND_COUNT];
        for (unsigned i = 0; i < CHECK_OPERAND_COUNT; i++) operands[i] = LLVMGetOperand(check, i);
        g_autoptr(Builder) builder = ir_builder_before(check);
        Block rest = ir_cut_before(builder, check);
        Block fault = ir_new_block(builder, "fault");
        Value condition = LLVMBuildFreeze(builder, operands[CHECK_CONDITION], "");
        ir_mark_unlikely_false(LLVMBuildCondBr(builder, condition, rest, fault));
        LLVMPositionBuilderAtEnd(builder, fault);
        faults_raise(builder, operands, ir_i32(builder, 0), ir_i32(builder, 0));
        LLVMInstructionEraseFromParent(check);
    }
}
