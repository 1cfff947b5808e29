/* The helpers of ir.h that change what is there. */
#include "compiler/ir/ir.h"
#include "compiler/shim.h"

#include <llvm-c/DebugInfo.h>

Block ir_cut_before(Builder *builder, Value instruction) {
    Block head = LLVMGetInstructionParent(instruction);
    Block tail = shim_split_block(instruction);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(head));
    LLVMPositionBuilderAtEnd(builder, head);
    return tail;
}

void ir_move_before(Value instruction, Value place) {
    if (instruction == place) return;
    g_autoptr(Builder) builder = ir_builder_before(place);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
    g_autofree char *name = g_strdup(ir_name(instruction));
    LLVMInstructionRemoveFromParent(instruction);
    LLVMInsertIntoBuilderWithName(builder, instruction, name);
}

void ir_replace(Value instruction, Value replacement) {
    LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

void ir_set_name(Value value, const char *name) { LLVMSetValueName2(value, name, strlen(name)); }

Value ir_gather_variables(Value function) {
    Value first = ir_first_instruction(function);
    while (LLVMIsAAllocaInst(first)) first = LLVMGetNextInstruction(first);
    FOR_EACH(Value, variable, first, ir_next_in_function) {
        if (LLVMIsAAllocaInst(variable)) ir_move_before(variable, first);
    }
    return first;
}
