#include "compiler/ir/portable.h"

/* The integer parameters of an image's type. The others are 0. */
enum { SHAPE, DEPTH, ARRAYED, ACCESS = 6, PARAMETER_COUNT };

bool portable_is_handle(Type type, const char *name) {
    return ir_is(type, LLVMTargetExtTypeKind) && g_str_equal(LLVMGetTargetExtTypeName(type), name);
}

bool portable_has_assembly(LLVMModuleRef module) {
    return *LLVMGetModuleInlineAsm(module, &(size_t){0});
}

Type portable_image_type(LLVMContextRef context, ImageKind kind) {
    unsigned parameters[PARAMETER_COUNT] = {[SHAPE] = kind.shape,
                                            [DEPTH] = kind.depth,
                                            [ARRAYED] = kind.arrayed,
                                            [ACCESS] = kind.access};
    Type sampled = LLVMVoidTypeInContext(context);
    return LLVMTargetExtTypeInContext(context, IMAGE_HANDLE, &sampled, 1, parameters,
                                      PARAMETER_COUNT);
}

ImageKind portable_image_kind(Type image) {
    return (ImageKind){
        LLVMGetTargetExtTypeIntParam(image, SHAPE), LLVMGetTargetExtTypeIntParam(image, DEPTH),
        LLVMGetTargetExtTypeIntParam(image, ARRAYED), LLVMGetTargetExtTypeIntParam(image, ACCESS)};
}

static const char *integer_name(unsigned bits) {
    if (bits == 1) return "bool";
    return bits <= 8 ? "char" : bits <= 16 ? "short" : bits <= 32 ? "int" : "long";
}

static const char *scalar_name(Type type) {
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: return integer_name(LLVMGetIntTypeWidth(type));
    case LLVMHalfTypeKind: return "half";
    case LLVMFloatTypeKind: return "float";
    case LLVMDoubleTypeKind: return "double";
    default: return "void";
    }
}

char *portable_type_name(Type type, bool is_signed) {
    Type element = ir_element_type(type);
    const char *sign = !is_signed && ir_is(element, LLVMIntegerTypeKind) ? "u" : "";
    /* A precision of zero prints nothing for zero. */
    return g_strdup_printf("%s%s%.0u", sign, scalar_name(element),
                           element == type ? 0 : LLVMGetVectorSize(type));
}
