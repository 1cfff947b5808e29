/* The scalar tests of guessed shapes. The operations are monotonic where nothing wraps, so what
 * holds for the least and the greatest lane holds for all between. */
#include "compiler/cpu/vectoriser/widen/widen.h"
#include "compiler/shim.h"

typedef struct Ends {
    Builder *builder;
    Value instruction;
    unsigned operand;
    Value first, last, other;
} Ends;

static Value equal(const Ends *ends, Value a, Value b) {
    return LLVMBuildICmp(ends->builder, LLVMIntEQ, a, b, "");
}

static Value result_for(const Ends *ends, Value lane) {
    Value inputs[2];
    inputs[ends->operand] = lane;
    inputs[!ends->operand] = ends->other;
    Value result = ir_copy(ends->builder, ends->instruction, inputs);
    shim_drop_poison_flags(result);
    return result;
}

/* The remainders are as far apart as the lanes exactly if the quotients are equal. */
static Value same_quotient(const Ends *ends) {
    Value apart = LLVMBuildSub(ends->builder, result_for(ends, ends->last),
                               result_for(ends, ends->first), "");
    return equal(ends, apart, LLVMBuildSub(ends->builder, ends->last, ends->first, ""));
}

/* Whether `bits` is zero from the highest bit in which the ends differ downwards. */
static Value zeros_where_lanes_differ(const Ends *ends, Value bits) {
    Builder *builder = ends->builder;
    Value lowest_one = LLVMBuildAnd(builder, bits, LLVMBuildNeg(builder, bits, ""), "");
    Value below = LLVMBuildSub(builder, lowest_one, ir_int_like(bits, 1), "");
    return LLVMBuildICmp(builder, LLVMIntULE, LLVMBuildXor(builder, ends->first, ends->last, ""),
                         below, "");
}

static Value test_ends(const Ends *ends, const Shape *shape) {
    Builder *builder = ends->builder;
    Value test = NULL;
    switch (shape->guess) {
    case GUESS_NEVER_EQUAL:
        return LLVMBuildICmp(builder, LLVMIntUGT,
                             LLVMBuildSub(builder, ends->other, ends->first, ""),
                             LLVMBuildSub(builder, ends->last, ends->first, ""), "");
    case GUESS_OTHER_HAS_ONES:
        return zeros_where_lanes_differ(ends, LLVMBuildNot(builder, ends->other, ""));
    case GUESS_OTHER_HAS_ZEROS: return zeros_where_lanes_differ(ends, ends->other);
    case GUESS_SAME_RESULT:
        test = equal(ends, result_for(ends, ends->first), result_for(ends, ends->last));
        break;
    case GUESS_SAME_QUOTIENT: test = same_quotient(ends); break;
    case GUESS_OPERAND_KEPT:
        test = LLVMBuildAnd(builder, equal(ends, result_for(ends, ends->first), ends->first),
                            equal(ends, result_for(ends, ends->last), ends->last), "");
        break;
    default: break;
    }
    Value in_order =
        LLVMBuildICmp(builder, shape->signedness == AS_SIGNED ? LLVMIntSLE : LLVMIntULE,
                      ends->first, ends->last, "");
    return test ? LLVMBuildAnd(builder, in_order, test, "") : in_order;
}

Value guess_test(Widener *widener, Value instruction, unsigned row) {
    Builder *builder = widener->builder;
    const Shape *shape = widen_shape(widener, instruction);
    if (shape->guess == GUESS_ARM_TAKEN) {
        Value condition = widen_base(widener, LLVMGetOperand(instruction, 0), row);
        return shape->guessed_operand == 1 ? condition : LLVMBuildNot(builder, condition, "");
    }
    Value operand = LLVMGetOperand(instruction, shape->guessed_operand);
    Value base = widen_base(widener, operand, row);
    OffsetRange range =
        offsets_range(widen_shape(widener, operand)->offsets, pack_width(widener->pack));
    Ends ends = {builder,
                 instruction,
                 shape->guessed_operand,
                 LLVMBuildAdd(builder, base, ir_int_like(base, range.least), ""),
                 LLVMBuildAdd(builder, base, ir_int_like(base, range.greatest), ""),
                 NULL};
    if (ir_input_count(instruction) == 2)
        ends.other = widen_base(widener, LLVMGetOperand(instruction, !ends.operand), row);
    return test_ends(&ends, shape);
}
