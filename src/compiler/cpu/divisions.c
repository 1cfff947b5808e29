/* Integer division that never traps, since lanes that are off divide too and OpenCL C allows any
 * divisor. No processor divides integer vectors, so those go through floating point where it is
 * exact. LLVM turns division by a constant into multiplication by itself. */
#include "compiler/cpu/kernel.h"

static bool is_signed(Value division) {
    return ir_opcode(division) == LLVMSDiv || ir_opcode(division) == LLVMSRem;
}

static Value to_real(Builder *builder, Value division, Value integer, Type real) {
    return LLVMBuildCast(builder, is_signed(division) ? LLVMSIToFP : LLVMUIToFP, integer,
                         ir_shaped_like(real, LLVMTypeOf(integer)), "");
}

/* A quotient that is no integer is at least 1 / divisor away from one, which is far more than the
 * rounding error. A reciprocal is made slightly too large so that whole quotients are reached. */
static Value divide_as_reals(Builder *builder, Value division, unsigned bits) {
    LLVMContextRef context = LLVMGetBuilderContext(builder);
    Type real = bits <= 16 ? LLVMFloatTypeInContext(context) : LLVMDoubleTypeInContext(context);
    Type type = LLVMTypeOf(division);
    Value dividend = LLVMGetOperand(division, 0);
    Value divisor = LLVMGetOperand(division, 1);
    Value quotient = to_real(builder, division, dividend, real);
    Value common = ir_splatted(divisor);
    if (common) {
        Value one = LLVMConstReal(real, bits <= 16 ? 1 + 0x1p-20 : 1 + 0x1p-49);
        Value reciprocal =
            LLVMBuildFDiv(builder, one, to_real(builder, division, common, real), "");
        quotient = LLVMBuildFMul(builder, quotient,
                                 ir_splat(builder, reciprocal, LLVMGetVectorSize(type)), "");
    } else {
        quotient = LLVMBuildFDiv(builder, quotient, to_real(builder, division, divisor, real), "");
    }
    quotient = LLVMBuildFreeze(
        builder,
        LLVMBuildCast(builder, is_signed(division) ? LLVMFPToSI : LLVMFPToUI, quotient, type, ""),
        "");
    if (ir_opcode(division) == LLVMSDiv || ir_opcode(division) == LLVMUDiv) return quotient;
    return LLVMBuildSub(builder, dividend, LLVMBuildMul(builder, quotient, divisor, ""), "");
}

static void make_safe(Builder *builder, Value division, unsigned bits) {
    Value dividend = LLVMBuildFreeze(builder, LLVMGetOperand(division, 0), "");
    Value divisor = LLVMBuildFreeze(builder, LLVMGetOperand(division, 1), "");
    Value traps = LLVMBuildIsNull(builder, divisor, "");
    if (is_signed(division)) {
        Value least =
            LLVMBuildShl(builder, ir_int_like(divisor, 1), ir_int_like(divisor, bits - 1), "");
        Value overflows = LLVMBuildAnd(
            builder, LLVMBuildICmp(builder, LLVMIntEQ, dividend, least, ""),
            LLVMBuildICmp(builder, LLVMIntEQ, divisor, ir_int_like(divisor, -1), ""), "");
        traps = LLVMBuildOr(builder, traps, overflows, "");
    }
    LLVMSetOperand(division, 0, dividend);
    LLVMSetOperand(division, 1,
                   LLVMBuildSelect(builder, traps, ir_int_like(divisor, 1), divisor, ""));
}

void divisions_lower(Value function) {
    FOR_EACH_IN_FUNCTION(division, function) {
        if (!ir_is_division(division) || LLVMIsConstant(LLVMGetOperand(division, 1))) continue;
        g_autoptr(Builder) builder = ir_builder_before(division);
        Type type = LLVMTypeOf(division);
        unsigned bits = LLVMGetIntTypeWidth(ir_element_type(type));
        if (ir_is(type, LLVMVectorTypeKind) && bits <= 32)
            ir_replace(division, divide_as_reals(builder, division, bits));
        else
            make_safe(builder, division, bits);
    }
}
