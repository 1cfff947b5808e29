#include "compiler/lower/lower.h"

static unsigned bits_of(Builder *builder, Type type) {
    return LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(ir_builder_module(builder)), type);
}

/* The bits of a scalar or a vector as one integer. */
static Value join(Builder *builder, Value value) {
    Type type = LLVMTypeOf(value);
    Type whole = ir_int_type(builder, bits_of(builder, type));
    if (!ir_is(type, LLVMVectorTypeKind)) return LLVMBuildBitCast(builder, value, whole, "");
    unsigned bits = bits_of(builder, LLVMGetElementType(type));
    Value joined = LLVMConstNull(whole);
    for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
        /* The fourth element of a three-element vector is undefined, and must not spoil the rest.
         */
        Value element = LLVMBuildExtractElement(builder, value, ir_i32(builder, i), "");
        if (i == 3) element = LLVMBuildFreeze(builder, element, "");
        element = LLVMBuildZExt(builder, join(builder, element), whole, "");
        element = LLVMBuildShl(builder, element, ir_int_like(element, i * bits), "");
        joined = LLVMBuildOr(builder, element, joined, "");
    }
    return joined;
}

static Value split(Builder *builder, Value integer, Type type) {
    unsigned size = bits_of(builder, type);
    if (!ir_is(type, LLVMVectorTypeKind))
        return LLVMBuildBitCast(
            builder, LLVMBuildTrunc(builder, integer, ir_int_type(builder, size), ""), type, "");
    unsigned count = LLVMGetVectorSize(type);
    Value vector = LLVMGetPoison(type);
    for (unsigned i = 0; i < count; i++) {
        Value shifted = LLVMBuildLShr(builder, integer, ir_int_like(integer, size / count * i), "");
        Value element = split(builder, shifted, LLVMGetElementType(type));
        vector = LLVMBuildInsertElement(builder, vector, element, ir_i32(builder, i), "");
    }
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
        ir_replace(cast, split(builder, join(builder, source), LLVMTypeOf(cast)));
    }
}
