/* Types. Pointers lose their pointee, as in LLVM; where it matters, it is read from the SPIR-V. */
#include "compiler/spirv/reader.h"

/* The operands of OpTypeImage. */
enum { IMAGE_DIMENSIONS = 1, IMAGE_DEPTH, IMAGE_ARRAYED, IMAGE_MULTISAMPLED, IMAGE_ACCESS = 7 };

static unsigned address_space(Translation *t, SpvStorageClass storage) {
    switch (storage) {
    case SpvStorageClassFunction:
    case SpvStorageClassInput: return SPACE_PRIVATE;
    case SpvStorageClassCrossWorkgroup: return SPACE_GLOBAL;
    case SpvStorageClassUniformConstant: return SPACE_CONSTANT;
    case SpvStorageClassWorkgroup: return SPACE_LOCAL;
    case SpvStorageClassGeneric: return SPACE_GENERIC;
    default: spirv_fail(t, "OpenCL does not have storage class %u", storage);
    }
}

static Type *types_from(Translation *t, const Instruction *in, unsigned first) {
    Type *types = POOL_NEW(t->pool, Type, in->count);
    for (unsigned i = first; i < in->count; i++) types[i - first] = spirv_type(t, in->operands[i]);
    return types;
}

static Type float_type(Translation *t, unsigned bits) {
    if (bits == 16) return LLVMHalfTypeInContext(t->context);
    return bits == 32 ? LLVMFloatTypeInContext(t->context) : LLVMDoubleTypeInContext(t->context);
}

static Type image_type(Translation *t, const Instruction *in) {
    const uint32_t *operands = in->operands;
    SpvDim shape = operands[IMAGE_DIMENSIONS];
    bool depth = operands[IMAGE_DEPTH] == 1, arrayed = operands[IMAGE_ARRAYED];
    if ((shape > SpvDim3D && shape != SpvDimBuffer) || (depth && shape != SpvDim2D) ||
        (arrayed && shape > SpvDim2D) || operands[IMAGE_MULTISAMPLED] || in->count <= IMAGE_ACCESS)
        spirv_fail(t, "OpenCL does not have this type of image");
    return portable_image_type(t->context,
                               (ImageKind){shape, depth, arrayed, operands[IMAGE_ACCESS]});
}

static Type make_type(Translation *t, const Instruction *in) {
    const uint32_t *operands = in->operands;
    switch (in->opcode) {
    case SpvOpTypeVoid: return LLVMVoidTypeInContext(t->context);
    case SpvOpTypeBool: return LLVMInt1TypeInContext(t->context);
    case SpvOpTypeInt: return LLVMIntTypeInContext(t->context, operands[0]);
    case SpvOpTypeFloat: return float_type(t, operands[0]);
    case SpvOpTypeVector: return LLVMVectorType(spirv_type(t, operands[0]), operands[1]);
    case SpvOpTypeArray:
        return LLVMArrayType2(spirv_type(t, operands[0]), spirv_known_integer(t, operands[1]));
    case SpvOpTypeStruct:
        return LLVMStructTypeInContext(t->context, types_from(t, in, 0), in->count,
                                       spirv_decoration(in, SpvDecorationCPacked) != NULL);
    case SpvOpTypeOpaque: return LLVMStructCreateNamed(t->context, "opaque");
    case SpvOpTypePointer:
        return LLVMPointerTypeInContext(t->context, address_space(t, operands[0]));
    case SpvOpTypeFunction:
        return LLVMFunctionType(spirv_type(t, operands[0]), types_from(t, in, 1), in->count - 1,
                                false);
    case SpvOpTypeImage: return image_type(t, in);
    case SpvOpTypeSampledImage: return spirv_type(t, operands[0]); /* See images.c. */
    default: return LLVMTargetExtTypeInContext(t->context, in->rule->name, NULL, 0, NULL, 0);
    }
}

static Value declare(Translation *t, Instruction *in) {
    in->type = make_type(t, in);
    return NULL;
}

Type spirv_pointee(Translation *t, const Instruction *pointer_type) {
    if (pointer_type->opcode != SpvOpTypePointer)
        spirv_fail(t, "%%%u is not a pointer type", pointer_type->id);
    Type pointee = spirv_type(t, pointer_type->operands[1]);
    if (!LLVMTypeIsSized(pointee))
        spirv_fail(t, "%%%u points to a type without a size", pointer_type->id);
    return pointee;
}

const char *spirv_type_name(Translation *t, Type type, bool is_signed) {
    return pool_adopt(t->pool, portable_type_name(type, is_signed));
}

const Rule spirv_type_rules[] = {
    {SpvOpTypeVoid, declare},
    {SpvOpTypeBool, declare},
    {SpvOpTypeInt, declare},
    {SpvOpTypeFloat, declare},
    {SpvOpTypeVector, declare},
    {SpvOpTypeArray, declare},
    {SpvOpTypeStruct, declare},
    {SpvOpTypeOpaque, declare},
    {SpvOpTypePointer, declare},
    {SpvOpTypeFunction, declare},
    {SpvOpTypeImage, declare},
    {SpvOpTypeSampledImage, declare},
    {SpvOpTypeSampler, declare, .name = SAMPLER_HANDLE},
    {SpvOpTypeEvent, declare, .name = EVENT_HANDLE},
    {0},
};
