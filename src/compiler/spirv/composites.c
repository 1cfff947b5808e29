/* Making vectors, arrays and structures, and taking them apart. */
#include "compiler/spirv/reader.h"

Value spirv_component(Translation *t, Value vector, unsigned index) {
    if (!ir_is(LLVMTypeOf(vector), LLVMVectorTypeKind)) return vector;
    return LLVMBuildExtractElement(t->builder, vector, ir_i32(t->builder, index), "");
}

Value spirv_resize(Translation *t, Value value, unsigned width) {
    if (width == 1) return spirv_component(t, value, 0);
    return ir_is(LLVMTypeOf(value), LLVMVectorTypeKind) ? ir_slice(t->builder, value, 0, width)
                                                        : ir_splat(t->builder, value, width);
}

/* The validator does not check the indices in an OpSpecConstantOp. */
static void check_index(Translation *t, Type type, unsigned index) {
    unsigned count = ir_is_aggregate(type)             ? ir_member_count(type)
                     : ir_is(type, LLVMVectorTypeKind) ? ir_element_count(type)
                                                       : 0;
    if (index >= count) spirv_fail(t, "index %u is out of range", index);
}

static Value member(Translation *t, Value composite, unsigned index) {
    check_index(t, LLVMTypeOf(composite), index);
    return ir_is_aggregate(LLVMTypeOf(composite))
               ? LLVMBuildExtractValue(t->builder, composite, index, "")
               : spirv_component(t, composite, index);
}

static Value with_member(Translation *t, Value composite, unsigned index, Value value) {
    check_index(t, LLVMTypeOf(composite), index);
    return ir_is_aggregate(LLVMTypeOf(composite))
               ? LLVMBuildInsertValue(t->builder, composite, value, index, "")
               : LLVMBuildInsertElement(t->builder, composite, value, ir_i32(t->builder, index),
                                        "");
}

/* All at once, since folding one member at a time would take quadratic time. NULL if it is not a
 * constant array or structure. */
static Value constant_aggregate(Translation *t, const Instruction *in, Type type) {
    if (!ir_is_aggregate(type) || ir_member_count(type) != in->count) return NULL;
    Value *members = POOL_NEW(t->pool, Value, in->count);
    for (unsigned i = 0; i < in->count; i++)
        if (!LLVMIsConstant(members[i] = operand(t, in, i))) return NULL;
    return ir_is(type, LLVMArrayTypeKind)
               ? LLVMConstArray2(LLVMGetElementType(type), members, in->count)
               : LLVMConstNamedStruct(type, members, in->count);
}

Value spirv_construct(Translation *t, Instruction *in) {
    Type type = result_type(t, in);
    Value result = constant_aggregate(t, in, type);
    if (result) return result;
    result = LLVMGetPoison(type);
    for (unsigned i = 0, next = 0; i < in->count; i++) {
        Value part = operand(t, in, i);
        if (ir_is_aggregate(type))
            result = with_member(t, result, next++, part);
        else /* A vector can be made of shorter ones. */
            for (unsigned j = 0; j < ir_element_count(LLVMTypeOf(part)); j++)
                result = with_member(t, result, next++, spirv_component(t, part, j));
    }
    return result;
}

static Value extract(Translation *t, Instruction *in) {
    Value value = operand(t, in, 0);
    for (unsigned i = 1; i < in->count; i++) value = member(t, value, in->operands[i]);
    return value;
}

static Value insert_from(Translation *t, const Instruction *in, Value composite,
                         unsigned position) {
    if (position == in->count) return operand(t, in, 0);
    unsigned index = in->operands[position];
    Value inner = position + 1 < in->count ? member(t, composite, index) : NULL;
    return with_member(t, composite, index, insert_from(t, in, inner, position + 1));
}

static Value insert(Translation *t, Instruction *in) {
    return insert_from(t, in, operand(t, in, 1), 2);
}

static Value extract_dynamic(Translation *t, Instruction *in) {
    return LLVMBuildExtractElement(t->builder, operand(t, in, 0), operand(t, in, 1), "");
}

static Value insert_dynamic(Translation *t, Instruction *in) {
    return LLVMBuildInsertElement(t->builder, operand(t, in, 0), operand(t, in, 1),
                                  operand(t, in, 2), "");
}

/* LLVM shuffles only vectors of one length. */
static Value shuffle(Translation *t, Instruction *in) {
    Value first = operand(t, in, 0), second = operand(t, in, 1);
    int first_width = ir_element_count(LLVMTypeOf(first));
    int width = MAX(first_width, (int)ir_element_count(LLVMTypeOf(second)));
    int *indices = POOL_NEW(t->pool, int, in->count);
    for (unsigned i = 2; i < in->count; i++) {
        int index = (int)in->operands[i]; /* -1 leaves the component undefined. */
        indices[i - 2] = index < first_width ? index : index - first_width + width;
    }
    return ir_shuffle(t->builder, spirv_resize(t, first, width), spirv_resize(t, second, width),
                      indices, in->count - 2);
}

/* Types that match logically differ here only in whether their structures are packed. */
static Value copy_as(Translation *t, Value value, Type type) {
    if (LLVMTypeOf(value) == type || !ir_is_aggregate(type)) return value;
    Value result = LLVMGetPoison(type);
    for (unsigned i = 0; i < ir_member_count(type); i++)
        result =
            with_member(t, result, i, copy_as(t, member(t, value, i), ir_member_type(type, i)));
    return result;
}

static Value copy(Translation *t, Instruction *in) {
    return copy_as(t, operand(t, in, 0), result_type(t, in));
}

static Value choose(Translation *t, Instruction *in) {
    return LLVMBuildSelect(t->builder, operand(t, in, 0), operand(t, in, 1), operand(t, in, 2), "");
}

const Rule spirv_composite_rules[] = {
    {SpvOpCompositeConstruct, spirv_construct},
    {SpvOpCompositeExtract, extract},
    {SpvOpCompositeInsert, insert},
    {SpvOpVectorExtractDynamic, extract_dynamic},
    {SpvOpVectorInsertDynamic, insert_dynamic},
    {SpvOpVectorShuffle, shuffle},
    {SpvOpCopyObject, copy},
    {SpvOpCopyLogical, copy},
    {SpvOpExpectKHR, copy},
    {SpvOpSelect, choose},
    {0},
};
