/* Arithmetic, bit operations, comparisons and logic. A rule's code is an LLVM opcode or predicate,
 * and its name a built-in function. */
#include "compiler/spirv/reader.h"

static Value with_wrap_flags(const Instruction *in, Value value) {
    LLVMOpcode opcode = ir_opcode(value);
    if (opcode != LLVMAdd && opcode != LLVMSub && opcode != LLVMMul && opcode != LLVMShl)
        return value;
    LLVMSetNSW(value, spirv_decoration(in, SpvDecorationNoSignedWrap) != NULL);
    LLVMSetNUW(value, spirv_decoration(in, SpvDecorationNoUnsignedWrap) != NULL);
    return value;
}

static Value binary(Translation *t, Instruction *in) {
    return with_wrap_flags(
        in, LLVMBuildBinOp(t->builder, in->rule->code, operand(t, in, 0), operand(t, in, 1), ""));
}

/* As in OpenCL C, the count is taken modulo the width. */
static Value shift(Translation *t, Instruction *in) {
    Value count = LLVMBuildIntCast2(t->builder, operand(t, in, 1), result_type(t, in), false, "");
    unsigned bits = LLVMGetIntTypeWidth(ir_element_type(LLVMTypeOf(count)));
    count = LLVMBuildAnd(t->builder, count, ir_int_like(count, bits - 1), "");
    return with_wrap_flags(
        in, LLVMBuildBinOp(t->builder, in->rule->code, operand(t, in, 0), count, ""));
}

static Value negate(Translation *t, Instruction *in) {
    return with_wrap_flags(in, LLVMBuildNeg(t->builder, operand(t, in, 0), ""));
}

static Value negate_float(Translation *t, Instruction *in) {
    return LLVMBuildFNeg(t->builder, operand(t, in, 0), "");
}

static Value invert(Translation *t, Instruction *in) {
    return LLVMBuildNot(t->builder, operand(t, in, 0), "");
}

static Value compare(Translation *t, Instruction *in) {
    return LLVMBuildICmp(t->builder, in->rule->code, operand(t, in, 0), operand(t, in, 1), "");
}

static Value compare_floats(Translation *t, Instruction *in) {
    return LLVMBuildFCmp(t->builder, in->rule->code, operand(t, in, 0), operand(t, in, 1), "");
}

/* The remainder with the divisor's sign. */
static Value modulo(Translation *t, Instruction *in) {
    Builder *builder = t->builder;
    Value divisor = operand(t, in, 1), zero = LLVMConstNull(LLVMTypeOf(divisor));
    Value rest = LLVMBuildSRem(builder, operand(t, in, 0), divisor, "");
    Value opposed =
        LLVMBuildICmp(builder, LLVMIntSLT, LLVMBuildXor(builder, rest, divisor, ""), zero, "");
    opposed = LLVMBuildAnd(builder, opposed, LLVMBuildIsNotNull(builder, rest, ""), "");
    return LLVMBuildAdd(builder, rest, LLVMBuildSelect(builder, opposed, divisor, zero, ""), "");
}

/* A code other than 0 makes the first operand unsigned. Offsets and counts of bits are uints. */
static Value call(Translation *t, Instruction *in) {
    Argument arguments[4];
    unsigned first_count = in->count > 2 ? in->count - 2 : in->count;
    for (unsigned i = 0; i < in->count; i++) {
        arguments[i] = spirv_argument(t, in, i, in->rule->code || i >= first_count ? 'u' : 's');
        if (i >= first_count)
            arguments[i].value = LLVMBuildIntCast2(t->builder, arguments[i].value,
                                                   ir_int_type(t->builder, 32), false, "");
    }
    return spirv_call(t, in->rule->name, LLVMTypeOf(arguments[0].value), arguments, in->count);
}

static Value modulo_float(Translation *t, Instruction *in) {
    Builder *builder = t->builder;
    Value divisor = operand(t, in, 1), rest = call(t, in);
    Type type = LLVMTypeOf(rest);
    Value with_sign = SPIRV_CALL(t, "copysign", type, SIGNED(rest), SIGNED(divisor));
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, LLVMRealONE, rest, with_sign, ""),
                           LLVMBuildFAdd(builder, rest, divisor, ""), with_sign, "");
}

static Value count_bits(Translation *t, Instruction *in) {
    return LLVMBuildIntCast2(t->builder, call(t, in), result_type(t, in), false, "");
}

/* OpenCL C's tests give an int for a scalar, and integers of its own width for a vector. */
static Value classify(Translation *t, Instruction *in) {
    Value value = operand(t, in, 0);
    Type type = LLVMTypeOf(value);
    unsigned bits =
        ir_element_count(type) == 1 ? 32 : 8 * ir_size(t->module, ir_element_type(type));
    Type answer = ir_shaped_like(ir_int_type(t->builder, bits), type);
    return LLVMBuildIsNotNull(t->builder, SPIRV_CALL(t, in->rule->name, answer, SIGNED(value)), "");
}

static Value fold_components(Translation *t, LLVMOpcode opcode, Value vector) {
    Value result = spirv_component(t, vector, 0);
    for (unsigned i = 1; i < ir_element_count(LLVMTypeOf(vector)); i++)
        result = LLVMBuildBinOp(t->builder, opcode, result, spirv_component(t, vector, i), "");
    return result;
}

static Value reduce(Translation *t, Instruction *in) {
    return fold_components(t, in->rule->code, operand(t, in, 0));
}

static Value scale(Translation *t, Instruction *in) {
    Value factor = spirv_resize(t, operand(t, in, 1), ir_element_count(result_type(t, in)));
    return LLVMBuildFMul(t->builder, operand(t, in, 0), factor, "");
}

/* OpenCL C has no dot of more than four components. */
static Value dot(Translation *t, Instruction *in) {
    Value left = operand(t, in, 0), right = operand(t, in, 1);
    return ir_element_count(LLVMTypeOf(left)) <= 4
               ? SPIRV_CALL(t, "dot", result_type(t, in), SIGNED(left), SIGNED(right))
               : fold_components(t, LLVMFAdd, LLVMBuildFMul(t->builder, left, right, ""));
}

enum { LEFT_SIGNED = 1, RIGHT_SIGNED = 2 };

static Value widen_factor(Translation *t, const Instruction *in, unsigned index, bool is_signed) {
    Value factor = operand(t, in, index);
    if (ir_element_count(LLVMTypeOf(factor)) == 1) /* Four packed bytes. */
        factor =
            LLVMBuildBitCast(t->builder, factor, LLVMVectorType(ir_int_type(t->builder, 8), 4), "");
    return LLVMBuildIntCast2(t->builder, factor,
                             ir_shaped_like(result_type(t, in), LLVMTypeOf(factor)), is_signed, "");
}

static Value integer_dot(Translation *t, Instruction *in) {
    int signs = in->rule->code;
    Value products = LLVMBuildMul(t->builder, widen_factor(t, in, 0, signs & LEFT_SIGNED),
                                  widen_factor(t, in, 1, signs & RIGHT_SIGNED), "");
    Argument sum = {.value = fold_components(t, LLVMAdd, products), .is_unsigned = !signs};
    if (!in->rule->name) return sum.value;
    return SPIRV_CALL(t, in->rule->name, result_type(t, in), sum,
                      spirv_argument(t, in, 2, signs ? 's' : 'u'));
}

static Value pair(Translation *t, const Instruction *in, Value first, Value second) {
    Value result =
        LLVMBuildInsertValue(t->builder, LLVMGetPoison(result_type(t, in)), first, 0, "");
    return LLVMBuildInsertValue(t->builder, result, second, 1, "");
}

static Value with_carry(Translation *t, Instruction *in) {
    Value result = binary(t, in);
    Value carry = LLVMBuildICmp(t->builder, in->rule->code == LLVMAdd ? LLVMIntULT : LLVMIntUGT,
                                result, operand(t, in, 0), "");
    return pair(t, in, result, LLVMBuildZExt(t->builder, carry, LLVMTypeOf(result), ""));
}

static Value whole_product(Translation *t, Instruction *in) {
    return pair(t, in, LLVMBuildMul(t->builder, operand(t, in, 0), operand(t, in, 1), ""),
                call(t, in));
}

const Rule spirv_arithmetic_rules[] = {
    {SpvOpSNegate, negate},
    {SpvOpIAdd, binary, LLVMAdd},
    {SpvOpISub, binary, LLVMSub},
    {SpvOpIMul, binary, LLVMMul},
    {SpvOpUDiv, binary, LLVMUDiv},
    {SpvOpSDiv, binary, LLVMSDiv},
    {SpvOpUMod, binary, LLVMURem},
    {SpvOpSRem, binary, LLVMSRem},
    {SpvOpSMod, modulo},
    {SpvOpIAddCarry, with_carry, LLVMAdd},
    {SpvOpISubBorrow, with_carry, LLVMSub},
    {SpvOpUMulExtended, whole_product, true, "mul_hi"},
    {SpvOpSMulExtended, whole_product, false, "mul_hi"},
    {SpvOpUDot, integer_dot},
    {SpvOpSDot, integer_dot, LEFT_SIGNED | RIGHT_SIGNED},
    {SpvOpSUDot, integer_dot, LEFT_SIGNED},
    {SpvOpUDotAccSat, integer_dot, 0, "add_sat"},
    {SpvOpSDotAccSat, integer_dot, LEFT_SIGNED | RIGHT_SIGNED, "add_sat"},
    {SpvOpSUDotAccSat, integer_dot, LEFT_SIGNED, "add_sat"},

    {SpvOpFNegate, negate_float},
    {SpvOpFAdd, binary, LLVMFAdd},
    {SpvOpFSub, binary, LLVMFSub},
    {SpvOpFMul, binary, LLVMFMul},
    {SpvOpFDiv, binary, LLVMFDiv},
    {SpvOpFRem, call, .name = "fmod"},
    {SpvOpFMod, modulo_float, .name = "fmod"},
    {SpvOpVectorTimesScalar, scale},
    {SpvOpDot, dot},

    {SpvOpShiftLeftLogical, shift, LLVMShl},
    {SpvOpShiftRightLogical, shift, LLVMLShr},
    {SpvOpShiftRightArithmetic, shift, LLVMAShr},
    {SpvOpNot, invert},
    {SpvOpBitwiseAnd, binary, LLVMAnd},
    {SpvOpBitwiseOr, binary, LLVMOr},
    {SpvOpBitwiseXor, binary, LLVMXor},
    {SpvOpBitFieldInsert, call, .name = "bitfield_insert"},
    {SpvOpBitFieldSExtract, call, .name = "bitfield_extract_signed"},
    {SpvOpBitFieldUExtract, call, .name = "bitfield_extract_unsigned"},
    {SpvOpBitReverse, call, .name = "bit_reverse"},
    {SpvOpBitCount, count_bits, .name = "popcount"},

    {SpvOpLogicalNot, invert},
    {SpvOpLogicalAnd, binary, LLVMAnd},
    {SpvOpLogicalOr, binary, LLVMOr},
    {SpvOpLogicalEqual, compare, LLVMIntEQ},
    {SpvOpLogicalNotEqual, compare, LLVMIntNE},
    {SpvOpAny, reduce, LLVMOr},
    {SpvOpAll, reduce, LLVMAnd},

    {SpvOpIEqual, compare, LLVMIntEQ},
    {SpvOpINotEqual, compare, LLVMIntNE},
    {SpvOpPtrEqual, compare, LLVMIntEQ},
    {SpvOpPtrNotEqual, compare, LLVMIntNE},
    {SpvOpULessThan, compare, LLVMIntULT},
    {SpvOpSLessThan, compare, LLVMIntSLT},
    {SpvOpULessThanEqual, compare, LLVMIntULE},
    {SpvOpSLessThanEqual, compare, LLVMIntSLE},
    {SpvOpUGreaterThan, compare, LLVMIntUGT},
    {SpvOpSGreaterThan, compare, LLVMIntSGT},
    {SpvOpUGreaterThanEqual, compare, LLVMIntUGE},
    {SpvOpSGreaterThanEqual, compare, LLVMIntSGE},

    {SpvOpFOrdEqual, compare_floats, LLVMRealOEQ},
    {SpvOpFUnordEqual, compare_floats, LLVMRealUEQ},
    {SpvOpFOrdNotEqual, compare_floats, LLVMRealONE},
    {SpvOpFUnordNotEqual, compare_floats, LLVMRealUNE},
    {SpvOpFOrdLessThan, compare_floats, LLVMRealOLT},
    {SpvOpFUnordLessThan, compare_floats, LLVMRealULT},
    {SpvOpFOrdLessThanEqual, compare_floats, LLVMRealOLE},
    {SpvOpFUnordLessThanEqual, compare_floats, LLVMRealULE},
    {SpvOpFOrdGreaterThan, compare_floats, LLVMRealOGT},
    {SpvOpFUnordGreaterThan, compare_floats, LLVMRealUGT},
    {SpvOpFOrdGreaterThanEqual, compare_floats, LLVMRealOGE},
    {SpvOpFUnordGreaterThanEqual, compare_floats, LLVMRealUGE},
    {SpvOpLessOrGreater, compare_floats, LLVMRealONE},
    {SpvOpOrdered, compare_floats, LLVMRealORD},
    {SpvOpUnordered, compare_floats, LLVMRealUNO},
    {SpvOpIsNan, classify, .name = "isnan"},
    {SpvOpIsInf, classify, .name = "isinf"},
    {SpvOpIsFinite, classify, .name = "isfinite"},
    {SpvOpIsNormal, classify, .name = "isnormal"},
    {SpvOpSignBitSet, classify, .name = "signbit"},
    {0},
};
