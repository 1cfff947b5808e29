/* Conversions. A plain one is an LLVM cast; one that rounds or saturates is a convert_ function. */
#include "compiler/spirv/reader.h"

enum { FROM_SIGNED = 1, TO_SIGNED = 2, SATURATES = 4 };

const char *spirv_rounding_suffix(SpvFPRoundingMode mode) {
    static const char *const suffixes[] = {
        [SpvFPRoundingModeRTE] = "_rte",
        [SpvFPRoundingModeRTZ] = "_rtz",
        [SpvFPRoundingModeRTP] = "_rtp",
        [SpvFPRoundingModeRTN] = "_rtn",
    };
    return suffixes[mode];
}

static Value cast(Translation *t, Value value, Type type, int signs) {
    LLVMOpcode opcode = LLVMGetCastOpcode(value, signs & FROM_SIGNED, type, signs & TO_SIGNED);
    return LLVMBuildCast(t->builder, opcode, value, type, "");
}

static Value convert(Translation *t, Instruction *in) {
    int code = in->rule->code;
    Type type = result_type(t, in);
    const uint32_t *rounding = spirv_decoration(in, SpvDecorationFPRoundingMode);
    bool saturates = (code & SATURATES || spirv_decoration(in, SpvDecorationSaturatedConversion)) &&
                     ir_is(ir_element_type(type), LLVMIntegerTypeKind);
    if (!rounding && !saturates) return cast(t, operand(t, in, 0), type, code);
    const char *name =
        spirv_print(t, "convert_%s%s%s", spirv_type_name(t, type, code & TO_SIGNED),
                    saturates ? "_sat" : "", rounding ? spirv_rounding_suffix(*rounding) : "");
    return SPIRV_CALL(t, name, type, spirv_argument(t, in, 0, code & FROM_SIGNED ? 's' : 'u'));
}

static Value reinterpret(Translation *t, Instruction *in) {
    Value value = operand(t, in, 0);
    Type type = result_type(t, in);
    bool has_pointer =
        ir_is(type, LLVMPointerTypeKind) || ir_is(LLVMTypeOf(value), LLVMPointerTypeKind);
    return has_pointer ? cast(t, value, type, 0) : LLVMBuildBitCast(t->builder, value, type, "");
}

static Value narrow_pointer(Translation *t, Instruction *in) {
    Type type = result_type(t, in);
    unsigned space = LLVMGetPointerAddressSpace(type);
    const char *name = space == SPACE_GLOBAL  ? "__to_global"
                       : space == SPACE_LOCAL ? "__to_local"
                                              : "__to_private";
    return spirv_call_symbol(t, name, type, &(Value){operand(t, in, 0)}, 1);
}

static Value pointer_semantics(Translation *t, Instruction *in) {
    Argument pointer = {.value = operand(t, in, 0),
                        .pointee = LLVMVoidTypeInContext(t->context),
                        .points_to_const = true};
    Value flags = SPIRV_CALL(t, "get_fence", ir_int_type(t->builder, 32), pointer);
    /* The two flags of OpenCL C are in the order of SPIR-V's. */
    return LLVMBuildShl(t->builder, flags,
                        ir_i32(t->builder, SpvMemorySemanticsWorkgroupMemoryShift), "");
}

const Rule spirv_conversion_rules[] = {
    {SpvOpConvertFToU, convert},
    {SpvOpConvertFToS, convert, TO_SIGNED},
    {SpvOpConvertUToF, convert},
    {SpvOpConvertSToF, convert, FROM_SIGNED},
    {SpvOpUConvert, convert},
    {SpvOpSConvert, convert, FROM_SIGNED | TO_SIGNED},
    {SpvOpFConvert, convert},
    {SpvOpSatConvertSToU, convert, FROM_SIGNED | SATURATES},
    {SpvOpSatConvertUToS, convert, TO_SIGNED | SATURATES},
    {SpvOpBitcast, reinterpret},
    {SpvOpConvertPtrToU, reinterpret},
    {SpvOpConvertUToPtr, reinterpret},
    {SpvOpPtrCastToGeneric, reinterpret},
    {SpvOpGenericCastToPtr, reinterpret},
    {SpvOpGenericCastToPtrExplicit, narrow_pointer},
    {SpvOpGenericPtrMemSemantics, pointer_semantics},
    {0},
};
