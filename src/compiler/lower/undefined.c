#include "compiler/lower/undefined.h"

#include "compiler/ir/passes.h"

#include <math.h>

/* The divisor depends on nothing but the old one, so that a uniform one stays uniform. */
static void define_division(Value division) {
    g_autoptr(Builder) builder = ir_builder_before(division);
    LLVMOpcode opcode = ir_opcode(division);
    Value divisor = LLVMGetOperand(division, 1);
    Value is_unfit = LLVMBuildIsNull(builder, divisor, ""), negates = NULL;
    if (opcode == LLVMSDiv || opcode == LLVMSRem) {
        negates = LLVMBuildICmp(builder, LLVMIntEQ, divisor, ir_int_like(divisor, -1), "");
        is_unfit = LLVMBuildOr(builder, is_unfit, negates, "");
    }
    LLVMSetOperand(division, 1,
                   LLVMBuildSelect(builder, is_unfit, ir_int_like(divisor, 1), divisor, ""));
    if (opcode != LLVMSDiv || LLVMIsNull(negates)) return;
    Value quotient = ir_copy(builder, division,
                             (Value[]){LLVMGetOperand(division, 0), LLVMGetOperand(division, 1)});
    ir_replace(division, LLVMBuildSelect(builder, negates, LLVMBuildNeg(builder, quotient, ""),
                                         quotient, ""));
}

void undefined_divisions(Value function) {
    FOR_EACH_IN_FUNCTION(division, function) {
        if (ir_is_division(division)) define_division(division);
    }
}

/* Conversions. */

static bool is_conversion(Value instruction) {
    return ir_opcode(instruction) == LLVMFPToSI || ir_opcode(instruction) == LLVMFPToUI;
}

/* The fence hides the operand and the freeze the result, and neither is an instruction. */
static Value convert_unseen(Builder *builder, LLVMOpcode opcode, Value real, Type type) {
    Value hidden = IR_INTRINSIC(builder, CONVERSION_FENCE, LLVMTypeOf(real), real);
    return LLVMBuildFreeze(builder, LLVMBuildCast(builder, opcode, hidden, type, ""), "");
}

/* Left to LLVM, scalars and vectors would do this in different ways. A number that is too large for
 * the signed conversion gives just the top bit. */
static Value convert_in_halves(Builder *builder, Value real, Type type) {
    unsigned top = LLVMGetIntTypeWidth(ir_element_type(type)) - 1;
    Value rest = LLVMBuildFSub(builder, real, ir_real_like(real, ldexp(1, top)), "");
    Value small = convert_unseen(builder, LLVMFPToSI, real, type);
    Value large = convert_unseen(builder, LLVMFPToSI, rest, type);
    Value is_large = LLVMBuildAShr(builder, small, ir_int_like(small, top), "");
    return LLVMBuildOr(builder, small, LLVMBuildAnd(builder, large, is_large, ""), "");
}

/* Processors convert floats and doubles, to 32 or 64 bits. LLVM spells out wider conversions,
 * unless they saturate. */
static Value convert(Builder *builder, LLVMOpcode opcode, Value real, Type type,
                     const TargetFacts *target) {
    Type single = ir_shaped_like(LLVMFloatTypeInContext(LLVMGetTypeContext(type)), type);
    Type word = ir_shaped_like(ir_int_type(builder, 32), type);
    if (ir_is(ir_element_type(LLVMTypeOf(real)), LLVMHalfTypeKind))
        real = LLVMBuildFPExt(builder, real, single, "");
    unsigned bits = LLVMGetIntTypeWidth(ir_element_type(type));
    if (bits < 32)
        return LLVMBuildTrunc(builder, convert(builder, LLVMFPToSI, real, word, target), type, "");
    if (target->conversions == CONVERSIONS_SATURATE && bits <= 64)
        return IR_INTRINSIC(builder, opcode == LLVMFPToSI ? "llvm.fptosi.sat" : "llvm.fptoui.sat",
                            type, real);
    if (target->conversions == CONVERSIONS_ARE_SIGNED && opcode == LLVMFPToUI)
        return convert_in_halves(builder, real, type);
    return convert_unseen(builder, opcode, real, type);
}

void undefined_conversions(Value function, const TargetFacts *target) {
    FOR_EACH_IN_FUNCTION(conversion, function) {
        if (!is_conversion(conversion)) continue;
        g_autoptr(Builder) builder = ir_builder_before(conversion);
        ir_replace(conversion,
                   convert(builder, ir_opcode(conversion), LLVMGetOperand(conversion, 0),
                           LLVMTypeOf(conversion), target));
    }
}

void undefined_split_fences(Value function) {
    FOR_EACH_IN_FUNCTION(fence, function) {
        Type type = LLVMTypeOf(fence);
        if (!ir_is(type, LLVMVectorTypeKind) || !ir_calls_prefix(fence, CONVERSION_FENCE)) continue;
        g_autoptr(Builder) builder = ir_builder_before(fence);
        Value reals = LLVMGetOperand(fence, 0), result = LLVMGetPoison(type);
        for (unsigned i = 0; i < LLVMGetVectorSize(type); i++) {
            Value real = LLVMBuildExtractElement(builder, reals, ir_i32(builder, i), "");
            real = IR_INTRINSIC(builder, CONVERSION_FENCE, LLVMTypeOf(real), real);
            result = LLVMBuildInsertElement(builder, result, real, ir_i32(builder, i), "");
        }
        ir_replace(fence, result);
    }
}

void undefined_fold_conversions(Value function) {
    FOR_EACH_IN_FUNCTION(conversion, function) {
        Value fence = is_conversion(conversion) ? LLVMGetOperand(conversion, 0) : NULL;
        if (!fence || !ir_calls_prefix(fence, CONVERSION_FENCE) ||
            !LLVMIsAConstantFP(LLVMGetOperand(fence, 0)))
            continue;
        g_autoptr(Builder) builder = ir_builder_before(conversion);
        Value folded = LLVMBuildCast(builder, ir_opcode(conversion), LLVMGetOperand(fence, 0),
                                     LLVMTypeOf(conversion), "");
        if (!LLVMIsUndef(folded)) ir_replace(conversion, folded);
    }
}

/* Values. */

/* A vector or a structure of poison is only the blank on which one is built. */
static bool is_unset(Value value) {
    Type type = LLVMTypeOf(value);
    bool is_composite = ir_is(type, LLVMVectorTypeKind) || ir_is_aggregate(type);
    return LLVMIsUndef(value) && !(is_composite && LLVMIsPoison(value)) &&
           !ir_is(type, LLVMTargetExtTypeKind);
}

void undefined_promote_variables(Value function) {
    passes_run_on(function, "sroa");
    FOR_EACH_IN_FUNCTION(instruction, function) {
        for (unsigned i = 0; i < ir_input_count(instruction); i++) {
            Value input = LLVMGetOperand(instruction, i);
            if (is_unset(input)) LLVMSetOperand(instruction, i, LLVMConstNull(LLVMTypeOf(input)));
        }
    }
}

/* Overflows. */

static bool may_overflow(LLVMOpcode opcode) {
    return opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul || opcode == LLVMShl;
}

/* Unlike a remainder, a mask or a minimum, these cannot make a sound index of a wrapped number. */
static bool passes_on_overflow(LLVMOpcode opcode) {
    return may_overflow(opcode) || opcode == LLVMSExt || opcode == LLVMZExt || opcode == LLVMPHI ||
           opcode == LLVMSelect || opcode == LLVMTrunc || opcode == LLVMExtractElement ||
           opcode == LLVMInsertElement || opcode == LLVMShuffleVector;
}

static bool hands_on(Value instruction) {
    LLVMOpcode opcode = ir_opcode(instruction);
    unsigned space = opcode == LLVMStore ? ir_space(ir_address(instruction)) : SPACE_GLOBAL;
    return opcode == LLVMCall || opcode == LLVMRet || opcode == LLVMInsertValue ||
           space == SPACE_PRIVATE || space == SPACE_GENERIC;
}

static GHashTable *find_indices(Value function, bool is_whole_kernel) {
    GHashTable *indices = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) users = g_ptr_array_new();
    FOR_EACH_IN_FUNCTION(user, function) {
        if (ir_opcode(user) == LLVMGetElementPtr || (!is_whole_kernel && hands_on(user)))
            g_ptr_array_add(users, user);
    }
    for (unsigned user = 0; user < users->len; user++) {
        for (unsigned i = 0; i < ir_input_count(users->pdata[user]); i++) {
            Value input = LLVMGetOperand(users->pdata[user], i);
            if (passes_on_overflow(ir_opcode(input)) && g_hash_table_add(indices, input))
                g_ptr_array_add(users, input);
        }
    }
    return indices;
}

void undefined_overflows(Value function, bool is_whole_kernel) {
    g_autoptr(GHashTable) indices = find_indices(function, is_whole_kernel);
    FOR_EACH_IN_FUNCTION(instruction, function) {
        if (may_overflow(ir_opcode(instruction)) && !g_hash_table_contains(indices, instruction))
            LLVMSetNSW(instruction, false);
    }
}
