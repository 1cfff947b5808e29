/* The questions of ir.h. */
#include "compiler/ir/ir.h"
#include "compiler/shim.h"

#include <string.h>

Value ir_first_instruction(Value function) {
    Block entry = LLVMGetFirstBasicBlock(function);
    return entry ? LLVMGetFirstInstruction(entry) : NULL;
}

Value ir_next_in_function(Value instruction) {
    Value next = LLVMGetNextInstruction(instruction);
    if (next) return next;
    Block block = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

Value ir_next_phi(Value phi) { return LLVMIsAPHINode(LLVMGetNextInstruction(phi)); }

Value ir_first_after_phis(Block block) {
    Value instruction = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(instruction)) instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}

LLVMOpcode ir_opcode(Value value) { return LLVMGetInstructionOpcode(value); }

const char *ir_name(Value value) { return LLVMGetValueName2(value, &(size_t){0}); }

const char *ir_callee(Value value) {
    if (ir_opcode(value) != LLVMCall || !LLVMIsAFunction(LLVMGetCalledValue(value))) return "";
    return ir_name(LLVMGetCalledValue(value));
}

bool ir_calls(Value value, const char *name) { return strcmp(ir_callee(value), name) == 0; }

bool ir_calls_prefix(Value value, const char *prefix) {
    return g_str_has_prefix(ir_callee(value), prefix);
}

unsigned ir_input_count(Value instruction) {
    return LLVMGetNumOperands(instruction) - (ir_opcode(instruction) == LLVMCall);
}

unsigned ir_incoming_index(Value phi, Block from) {
    unsigned index = 0;
    while (LLVMGetIncomingBlock(phi, index) != from) index++;
    return index;
}

Value ir_incoming(Value phi, Block from) {
    return LLVMGetIncomingValue(phi, ir_incoming_index(phi, from));
}

bool ir_constant(Value value, int64_t *number) {
    Type type = LLVMTypeOf(value);
    if (!LLVMIsAConstantInt(value) || !ir_is(type, LLVMIntegerTypeKind)) return false;
    if (LLVMGetIntTypeWidth(type) > 64) return false;
    *number = LLVMConstIntGetSExtValue(value);
    return true;
}

bool ir_is(Type type, LLVMTypeKind kind) { return LLVMGetTypeKind(type) == kind; }

bool ir_is_aggregate(Type type) {
    return ir_is(type, LLVMStructTypeKind) || ir_is(type, LLVMArrayTypeKind);
}

unsigned ir_member_count(Type aggregate) {
    return ir_is(aggregate, LLVMArrayTypeKind) ? LLVMGetArrayLength2(aggregate)
                                               : LLVMCountStructElementTypes(aggregate);
}

Type ir_member_type(Type aggregate, unsigned index) {
    return ir_is(aggregate, LLVMArrayTypeKind) ? LLVMGetElementType(aggregate)
                                               : LLVMStructGetTypeAtIndex(aggregate, index);
}

bool ir_is_pure(Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    if (!opcode || opcode == LLVMPHI || opcode == LLVMAlloca) return false;
    return !LLVMIsATerminatorInst(instruction) && !shim_touches_memory(instruction);
}

unsigned ir_address_position(Value access) { return ir_opcode(access) == LLVMStore; }

Value ir_address(Value instruction) {
    switch (ir_opcode(instruction)) {
    case LLVMLoad:
    case LLVMStore:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg: return LLVMGetOperand(instruction, ir_address_position(instruction));
    default: return NULL;
    }
}

Type ir_accessed_type(Value access) {
    if (ir_opcode(access) == LLVMLoad) return LLVMTypeOf(access);
    return LLVMTypeOf(LLVMGetOperand(access, 1 - ir_address_position(access)));
}

Type ir_data_type(Value instruction) {
    if (ir_address(instruction)) return ir_accessed_type(instruction);
    bool compares = ir_opcode(instruction) == LLVMICmp || ir_opcode(instruction) == LLVMFCmp;
    return LLVMTypeOf(compares ? LLVMGetOperand(instruction, 0) : instruction);
}

bool ir_is_plain_access(Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    return (opcode == LLVMLoad || opcode == LLVMStore) && !LLVMIsAtomic(instruction) &&
           !LLVMGetVolatile(instruction);
}

unsigned ir_space(Value pointer) {
    return LLVMGetPointerAddressSpace(ir_element_type(LLVMTypeOf(pointer)));
}

LLVMModuleRef ir_module(Value instruction) {
    return LLVMGetGlobalParent(LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
}

uint64_t ir_size(LLVMModuleRef module, Type type) {
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(module), type);
}

bool ir_touches(Value instruction, LLVMTypeKind kind) {
    for (unsigned i = 0; i < ir_input_count(instruction); i++)
        if (ir_is(LLVMTypeOf(LLVMGetOperand(instruction, i)), kind)) return true;
    return ir_is(LLVMTypeOf(instruction), kind);
}

bool ir_is_condition(Type type) {
    return ir_element_type(type) == LLVMInt1TypeInContext(LLVMGetTypeContext(type));
}

unsigned ir_element_count(Type type) {
    return ir_is(type, LLVMVectorTypeKind) ? LLVMGetVectorSize(type) : 1;
}

uint64_t ir_stored_size(LLVMModuleRef module, Type type) {
    return LLVMStoreSizeOfType(LLVMGetModuleDataLayout(module), type);
}

uint64_t ir_variable_size(Value variable) {
    if (LLVMIsAGlobalVariable(variable))
        return ir_size(LLVMGetGlobalParent(variable), LLVMGlobalGetValueType(variable));
    return ir_size(ir_module(variable), LLVMGetAllocatedType(variable)) *
           LLVMConstIntGetZExtValue(LLVMGetOperand(variable, 0));
}

unsigned ir_use_position(LLVMUseRef use) {
    unsigned position = 0;
    while (LLVMGetOperandUse(LLVMGetUser(use), position) != use) position++;
    return position;
}

Type ir_element_type(Type type) {
    return ir_is(type, LLVMVectorTypeKind) ? LLVMGetElementType(type) : type;
}

Type ir_shaped_like(Type element, Type like) {
    return ir_is(like, LLVMVectorTypeKind) ? LLVMVectorType(element, LLVMGetVectorSize(like))
                                           : element;
}

bool ir_is_division(Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

Value ir_splatted(Value vector) {
    if (ir_opcode(vector) != LLVMShuffleVector) return NULL;
    for (unsigned lane = 0; lane < LLVMGetNumMaskElements(vector); lane++)
        if (LLVMGetMaskValue(vector, lane) != 0) return NULL;
    Value first = LLVMGetOperand(vector, 0);
    bool sets_first = ir_opcode(first) == LLVMInsertElement && LLVMIsNull(LLVMGetOperand(first, 2));
    return sets_first ? LLVMGetOperand(first, 1) : NULL;
}

void ir_collect_sources(GHashTable *sources, Value value,
                        bool (*follows)(Value instruction, const void *data), const void *data) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, value);
    while (stack->len) {
        value = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!LLVMIsAInstruction(value) || !follows(value, data) ||
            !g_hash_table_add(sources, value))
            continue;
        for (unsigned i = 0; i < ir_input_count(value); i++)
            g_ptr_array_add(stack, LLVMGetOperand(value, i));
    }
}

GPtrArray *ir_instructions_with(Value function, LLVMOpcode opcode) {
    GPtrArray *found = g_ptr_array_new();
    FOR_EACH_IN_FUNCTION(instruction, function) {
        if (ir_opcode(instruction) == opcode) g_ptr_array_add(found, instruction);
    }
    return found;
}

unsigned ir_instruction_count(Value function) {
    unsigned count = 0;
    FOR_EACH_IN_FUNCTION(instruction, function) count++;
    return count;
}
