/* Integer division that never traps, since lanes that are off divide too and OpenCL C allows any
 * divisor. No processor divides integer vectors, so those go through floating point where it is
 * exact. LLVM turns division by a constant into multiplication by itself, but for 64-bit vectors
 * only lane by lane. */
#include "compiler/cpu/finish/finish.h"

static bool is_remainder(Value division) {
    return ir_opcode(division) == LLVMSRem || ir_opcode(division) == LLVMURem;
}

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
    if (!is_remainder(division)) return quotient;
    return LLVMBuildSub(builder, dividend, LLVMBuildMul(builder, quotient, divisor, ""), "");
}

typedef struct Division {
    Value quotient, remainder;
} Division;

/* A reciprocal that is slightly too small finds 49 bits of the quotient, and then all of the rest
 * or one less. */
static Division divide_unsigned_longs(Builder *builder, Value dividend, Value divisor) {
    Type type = LLVMTypeOf(dividend);
    Type real = ir_shaped_like(LLVMDoubleTypeInContext(LLVMGetTypeContext(type)), type);
    Value reciprocal = LLVMBuildUIToFP(builder, divisor, real, "");
    reciprocal = LLVMBuildFDiv(builder, ir_real_like(reciprocal, 1 - 0x1p-50), reciprocal, "");
    Division so_far = {LLVMConstNull(type), dividend};
    for (unsigned step = 0; step < 2; step++) {
        Value part = LLVMBuildUIToFP(builder, so_far.remainder, real, "");
        part = LLVMBuildFPToUI(builder, LLVMBuildFMul(builder, part, reciprocal, ""), type, "");
        part = LLVMBuildFreeze(builder, part, "");
        so_far = (Division){
            LLVMBuildAdd(builder, so_far.quotient, part, ""),
            LLVMBuildSub(builder, so_far.remainder, LLVMBuildMul(builder, part, divisor, ""), "")};
    }
    Value is_short = LLVMBuildICmp(builder, LLVMIntUGE, so_far.remainder, divisor, "");
    return (Division){
        LLVMBuildAdd(builder, so_far.quotient, LLVMBuildZExt(builder, is_short, type, ""), ""),
        LLVMBuildSelect(builder, is_short, LLVMBuildSub(builder, so_far.remainder, divisor, ""),
                        so_far.remainder, "")};
}

static Value negated_if_negative(Builder *builder, Value value, Value sign) {
    Value is_negative = LLVMBuildICmp(builder, LLVMIntSLT, sign, ir_int_like(sign, 0), "");
    return LLVMBuildSelect(builder, is_negative, LLVMBuildNeg(builder, value, ""), value, "");
}

static Value divide_longs(Builder *builder, Value division) {
    Value dividend = LLVMGetOperand(division, 0);
    Value divisor = LLVMGetOperand(division, 1);
    if (!is_signed(division)) {
        Division result = divide_unsigned_longs(builder, dividend, divisor);
        return is_remainder(division) ? result.remainder : result.quotient;
    }
    Division result =
        divide_unsigned_longs(builder, negated_if_negative(builder, dividend, dividend),
                              negated_if_negative(builder, divisor, divisor));
    return is_remainder(division)
               ? negated_if_negative(builder, result.remainder, dividend)
               : negated_if_negative(builder, result.quotient,
                                     LLVMBuildXor(builder, dividend, divisor, ""));
}

static bool has_only_powers_of_two(Value vector) {
    int64_t number;
    if (!LLVMIsConstant(vector)) return false;
    for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(vector)); i++)
        if (!ir_constant(LLVMGetAggregateElement(vector, i), &number) ||
            number & ((uint64_t)number - 1))
            return false;
    return true;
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

void divisions_lower(const Target *target, Value function) {
    FOR_EACH_IN_FUNCTION(division, function) {
        if (!ir_is_division(division)) continue;
        g_autoptr(Builder) builder = ir_builder_before(division);
        Value divisor = LLVMGetOperand(division, 1);
        bool is_vector = ir_is(LLVMTypeOf(division), LLVMVectorTypeKind);
        unsigned bits = LLVMGetIntTypeWidth(ir_element_type(LLVMTypeOf(division)));
        if (is_vector && bits == 64 && target->has_long_arithmetic &&
            !has_only_powers_of_two(divisor))
            ir_replace(division, divide_longs(builder, division));
        else if (is_vector && bits <= 32 && !LLVMIsConstant(divisor))
            ir_replace(division, divide_as_reals(builder, division, bits));
        else if (!LLVMIsConstant(divisor))
            make_safe(builder, division, bits);
    }
}
