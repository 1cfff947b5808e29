#include "compiler/lower/lower.h"

static unsigned bits_of(Builder *builder, Type type) {
    return LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(ir_builder_module(builder)), type);
}

static Value element_bits(Builder *builder, Value value, unsigned index) {
    if (ir_is(LLVMTypeOf(value), LLVMVectorTypeKind))
        value = LLVMBuildExtractElement(builder, value, ir_i32(builder, index), "");
    /* The fourth element of a three-element vector is undefined, and must not spoil the rest. */
    if (index == 3) value = LLVMBuildFreeze(builder, value, "");
    return LLVMBuildBitCast(builder, value,
                            ir_int_type(builder, bits_of(builder, LLVMTypeOf(value))), "");
}

/* The scalar that starts at bit `first` of a scalar or a vector. No integer is wider than it or
 * than an element, since there are no vectors of the widest ones. */
static Value scalar_at(Builder *builder, Value source, unsigned first, Type type) {
    unsigned width = bits_of(builder, ir_element_type(LLVMTypeOf(source)));
    unsigned size = bits_of(builder, type);
    Value joined = LLVMConstNull(ir_int_type(builder, size));
    for (unsigned at = first; at < first + size; at += width - at % width) {
        Value part = element_bits(builder, source, at / width);
        part = LLVMBuildLShr(builder, part, ir_int_like(part, at % width), "");
        part = LLVMBuildIntCast2(builder, part, LLVMTypeOf(joined), false, "");
        part = LLVMBuildShl(builder, part, ir_int_like(part, at - first), "");
        joined = LLVMBuildOr(builder, part, joined, "");
    }
    return LLVMBuildBitCast(builder, joined, type, "");
}

static Value recast(Builder *builder, Value source, Type type) {
    if (!ir_is(type, LLVMVectorTypeKind)) return scalar_at(builder, source, 0, type);
    Type element = LLVMGetElementType(type);
    Value vector = LLVMGetPoison(type);
    for (unsigned i = 0; i < LLVMGetVectorSize(type); i++)
        vector = LLVMBuildInsertElement(
            builder, vector, scalar_at(builder, source, i * bits_of(builder, element), element),
            ir_i32(builder, i), "");
    return vector;
}

void lower_vector_casts(Value root) {
    FOR_EACH_IN_FUNCTION(cast, root) {
        if (ir_opcode(cast) != LLVMBitCast) continue;
        Value source = LLVMGetOperand(cast, 0);
        if (!ir_is(LLVMTypeOf(source), LLVMVectorTypeKind) &&
            !ir_is(LLVMTypeOf(cast), LLVMVectorTypeKind))
            continue;
        g_autoptr(Builder) builder = ir_builder_before(cast);
        ir_replace(cast, recast(builder, source, LLVMTypeOf(cast)));
    }
}
