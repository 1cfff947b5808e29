/* Where work-items keep vectors that are shorter than a register, the lanes' vectors are joined end
 * to end: four uchar16 are one vector of 64 bytes. Element-wise operations need nothing more. This
 * file has those that move elements. */
#include "abi/rounding.h"
#include "compiler/cpu/vectoriser/widen/widen.h"
#include "compiler/lower/undefined.h"
#include "compiler/shim.h"

static bool is_vector(Value value) { return ir_is(LLVMTypeOf(value), LLVMVectorTypeKind); }

static bool can_join_type(Type type, unsigned lanes) {
    unsigned count = ir_element_count(type);
    Type element = ir_element_type(type);
    if (ir_is(element, LLVMIntegerTypeKind) && LLVMGetIntTypeWidth(element) > 64) return false;
    return count * lanes <= MAX_LANES && is_power_of_two(count) && !ir_is_aggregate(element) &&
           (count == 1 || !ir_is(element, LLVMPointerTypeKind));
}

bool joined_form_exists(Value instruction, unsigned lanes) {
    if (!can_join_type(LLVMTypeOf(instruction), lanes)) return false;
    unsigned count = ir_input_count(instruction);
    for (unsigned i = 0; i < count; i++)
        if (!can_join_type(LLVMTypeOf(LLVMGetOperand(instruction, i)), lanes)) return false;
    if (ir_address(instruction))
        return ir_is_plain_access(instruction) && !ir_is_condition(ir_accessed_type(instruction));
    switch (ir_opcode(instruction)) {
    case LLVMExtractElement:
    case LLVMInsertElement: return LLVMIsAConstantInt(LLVMGetOperand(instruction, count - 1));
    case LLVMCall:
        for (unsigned i = 0; i < count; i++)
            if (widen_needs_scalar_input(instruction, i) &&
                !LLVMIsConstant(LLVMGetOperand(instruction, i)))
                return false;
        return ir_calls_prefix(instruction, CONVERSION_FENCE) ||
               shim_intrinsic_is_elementwise(LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)));
    default: return true;
    }
}

Value joined_broadcast(Widener *widener, Value vector) {
    unsigned length = ir_length(vector), count = length * widener->pack.lanes;
    int indices[MAX_LANES];
    for (unsigned i = 0; i < count; i++) indices[i] = i % length;
    return ir_shuffle(widener->builder, vector, NULL, indices, count);
}

Value joined_stretch(Builder *builder, Value lanes, unsigned count) {
    if (ir_length(lanes) == count || !is_vector(lanes)) return lanes;
    int indices[MAX_LANES];
    for (unsigned i = 0; i < count; i++) indices[i] = i / (count / ir_length(lanes));
    return ir_shuffle(builder, lanes, NULL, indices, count);
}

Value joined_select(Builder *builder, Value condition, Value yes, Value no) {
    return LLVMBuildSelect(builder, joined_stretch(builder, condition, ir_length(yes)), yes, no,
                           "");
}

/* `picks` are the indices of a shuffle within one work-item, whose vectors have `length`. */
static Value shuffle_each(Widener *widener, const Value inputs[2], unsigned length,
                          const int *picks, unsigned count) {
    unsigned lanes = widener->pack.lanes;
    int indices[MAX_LANES];
    for (unsigned i = 0; i < count * lanes; i++) {
        int pick = picks[i % count];
        indices[i] =
            pick < 0 ? -1 : (int)((pick / length * lanes + i / count) * length + pick % length);
    }
    return ir_shuffle(widener->builder, inputs[0], inputs[1], indices, count * lanes);
}

/* Like the instruction, an index past the end gives an undefined element. */
static int constant_index(Value instruction) {
    uint64_t index =
        LLVMConstIntGetZExtValue(LLVMGetOperand(instruction, ir_input_count(instruction) - 1));
    return index < ir_length(LLVMGetOperand(instruction, 0)) ? (int)index : -1;
}

Value joined_move(Widener *widener, Value instruction, const Value *inputs) {
    Builder *builder = widener->builder;
    int length = ir_length(LLVMGetOperand(instruction, 0)), count = ir_length(instruction);
    int picks[MAX_LANES];
    switch (ir_opcode(instruction)) {
    case LLVMSelect: return joined_select(builder, inputs[0], inputs[1], inputs[2]);
    case LLVMShuffleVector:
        for (int i = 0; i < count; i++) picks[i] = LLVMGetMaskValue(instruction, i);
        return shuffle_each(widener, inputs, length, picks, count);
    case LLVMExtractElement:
        picks[0] = constant_index(instruction);
        return shuffle_each(widener, (Value[]){inputs[0], NULL}, length, picks, 1);
    default:
        for (int i = 0; i < count; i++)
            picks[i] = i == constant_index(instruction) ? length + i : i;
        return shuffle_each(
            widener, (Value[]){inputs[0], joined_stretch(builder, inputs[1], ir_length(inputs[0]))},
            length, picks, count);
    }
}

bool joined_moves_elements(Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    return opcode == LLVMShuffleVector || opcode == LLVMExtractElement ||
           opcode == LLVMInsertElement || (opcode == LLVMSelect && is_vector(instruction));
}
