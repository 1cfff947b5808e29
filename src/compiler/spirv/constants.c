/* Constants. Specialisation constants take the application's values and are then like any other. */
#include "abi/image.h"
#include "compiler/spirv/reader.h"

uint32_t spirv_constant_size(Translation *t, const Instruction *in) {
    const Instruction *type = spirv_definition(t, in->type_id);
    if (type->opcode == SpvOpTypeBool) return 1;
    if (type->opcode != SpvOpTypeInt && type->opcode != SpvOpTypeFloat)
        spirv_fail(t, "it is not a scalar");
    return type->operands[0] / 8;
}

/* The application's value if it has set one, and otherwise the module's. */
static uint64_t specialised(const Translation *t, const Instruction *in, uint64_t bits) {
    const uint32_t *id = spirv_decoration(in, SpvDecorationSpecId);
    for (unsigned i = 0; id && t->constants && i < t->constants->len; i++) {
        SpecConstant constant = g_array_index(t->constants, SpecConstant, i);
        if (constant.id == *id) bits = constant.value;
    }
    return bits;
}

static Value truth(Translation *t, Instruction *in) {
    return LLVMConstInt(result_type(t, in), specialised(t, in, in->rule->code) != 0, false);
}

uint64_t spirv_literal(const uint32_t *words, unsigned count) {
    return words[0] | (count > 1 ? (uint64_t)words[1] << 32 : 0);
}

static Value number(Translation *t, Instruction *in) {
    uint64_t bits = spirv_literal(in->operands, in->count);
    Value integer =
        LLVMConstTruncOrBitCast(ir_i64(t->builder, specialised(t, in, bits)),
                                ir_int_type(t->builder, 8 * spirv_constant_size(t, in)));
    return LLVMConstBitCast(integer, result_type(t, in));
}

static Value null(Translation *t, Instruction *in) { return LLVMConstNull(result_type(t, in)); }

static Value undefined(Translation *t, Instruction *in) { return LLVMGetUndef(result_type(t, in)); }

static Value sampler(Translation *t, Instruction *in) {
    /* Both languages number the addressing modes in the same order. */
    Value bits = ir_i32(t->builder, in->operands[0] * SAMPLER_ADDRESS_CLAMP_TO_EDGE |
                                        (in->operands[1] ? SAMPLER_NORMALIZED : 0) |
                                        (in->operands[2] == SpvSamplerFilterModeLinear
                                             ? SAMPLER_FILTER_LINEAR
                                             : SAMPLER_FILTER_NEAREST));
    return spirv_call_symbol(t, SAMPLER_FROM_BITS, result_type(t, in), &bits, 1);
}

static Value operation(Translation *t, Instruction *in) {
    Instruction inner = *in;
    inner.opcode = *inner.operands++;
    inner.count--;
    return spirv_translate(t, &inner);
}

static Value size_of(Translation *t, Instruction *in) {
    return LLVMConstInt(result_type(t, in),
                        ir_size(t->module, spirv_pointee(t, operand_type(t, in, 0))), false);
}

uint64_t spirv_known_integer(Translation *t, uint32_t id) {
    Value value = spirv_value(t, id);
    if (!LLVMIsAConstantInt(value)) spirv_fail(t, "%%%u must be a constant integer", id);
    return LLVMConstIntGetZExtValue(value);
}

const Rule spirv_constant_rules[] = {
    {SpvOpConstantTrue, truth, true},
    {SpvOpConstantFalse, truth, false},
    {SpvOpConstant, number},
    {SpvOpConstantComposite, spirv_construct},
    {SpvOpConstantNull, null},
    {SpvOpConstantSampler, sampler},
    {SpvOpUndef, undefined},
    {SpvOpSpecConstantTrue, truth, true},
    {SpvOpSpecConstantFalse, truth, false},
    {SpvOpSpecConstant, number},
    {SpvOpSpecConstantComposite, spirv_construct},
    {SpvOpSpecConstantOp, operation},
    {SpvOpSizeOf, size_of},
    {0},
};
