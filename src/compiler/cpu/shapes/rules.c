/* What each pure operation does to shapes. A result that is not varying always has as its base the
 * same operation on the operands' bases, so the rules need only find the offsets. */
#include "compiler/cpu/shapes/rule.h"
#include "compiler/ir/address.h"

#include <string.h>

static bool of_arithmetic(Rule *rule) {
    int64_t factor = 1;
    unsigned flags = (LLVMGetNSW(rule->instruction) ? AS_SIGNED : 0) |
                     (LLVMGetNUW(rule->instruction) ? AS_UNSIGNED : 0);
    unsigned redone = rule->inputs[0]->redone_to_extend + rule->inputs[1]->redone_to_extend + 1;
    if (redone > UINT8_MAX) flags = redone = 0;
    rule->result.redone_to_extend = redone;
    rule->result.extends = flags & rule->inputs[0]->extends & rule->inputs[1]->extends;
    if (rule->opcode == LLVMAdd || rule->opcode == LLVMSub)
        return scale(rule, 0, 1) && scale(rule, 1, rule->opcode == LLVMAdd ? 1 : -1);
    if (!constant_input(rule, 1, &factor)) return false;
    if (factor < 0) rule->result.extends &= AS_SIGNED;
    if (rule->opcode == LLVMMul) return scale(rule, 0, factor);
    return factor >= 0 && factor < 63 && scale(rule, 0, INT64_C(1) << factor);
}

static bool only_indexes_within_objects(Value extension) {
    FOR_EACH_USE(use, extension) {
        Value user = LLVMGetUser(use);
        if (ir_opcode(user) != LLVMGetElementPtr || !LLVMIsInBounds(user) || !address_step(user))
            return false;
    }
    return true;
}

static bool of_extension(Rule *rule) {
    unsigned ways = rule->opcode == LLVMSExt         ? AS_SIGNED
                    : LLVMGetNNeg(rule->instruction) ? EITHER_WAY
                                                     : AS_UNSIGNED;
    unsigned exact = ways & rule->inputs[0]->extends;
    /* An index that stays within a small object is far from where signed 32-bit numbers wrap. */
    if (!exact && rule->shapes->kernel->small_objects &&
        bits_of(LLVMGetOperand(rule->instruction, 0)) == 32 &&
        (uint64_t)span_of(rule, 0) + SMALL_LAUNCH_MAX_BYTES <= INT32_MAX &&
        only_indexes_within_objects(rule->instruction))
        exact = AS_SIGNED;
    rule->result.signedness = exact & AS_SIGNED ? AS_SIGNED : exact;
    rule->result.no_wrap = AS_SIGNED;
    rule->is_likely = true;
    if (!exact) guess(rule, GUESS_NO_WRAP, 0, rule->opcode == LLVMSExt ? AS_SIGNED : AS_UNSIGNED);
    return scale(rule, 0, 1);
}

static bool of_division(Rule *rule) {
    int64_t divisor;
    rule->is_likely = true;
    if (is_offset(rule, 1)) return false;
    if (constant_input(rule, 1, &divisor) && (divisor < 0 || !lanes_fit_block(rule, 0, divisor)))
        return false;
    bool is_signed = rule->opcode == LLVMSDiv || rule->opcode == LLVMSRem;
    bool is_remainder = rule->opcode == LLVMURem || rule->opcode == LLVMSRem;
    guess(rule, is_remainder ? GUESS_SAME_QUOTIENT : GUESS_SAME_RESULT, 0,
          is_signed ? AS_SIGNED : AS_UNSIGNED);
    rule->result.no_wrap = rule->result.signedness;
    return scale(rule, 0, is_remainder);
}

/* Bounds are met at the ends of a row, so a guess about one pays if rows are long. */
static bool guess_bound(Rule *rule, Guess kind, unsigned input, unsigned signedness) {
    uint64_t extent = rule->shapes->kernel->extent[0];
    rule->is_likely = !extent || extent >= (uint64_t)rule->width * PACKS_FOR_ASSUMING;
    /* A pattern that is the same in every pack meets the bound in all of them or none. */
    return rule->inputs[input]->low_count < 64 && guess(rule, kind, input, signedness);
}

static bool of_comparison(Rule *rule) {
    LLVMIntPredicate predicate = LLVMGetICmpPredicate(rule->instruction);
    bool is_equality = predicate == LLVMIntEQ || predicate == LLVMIntNE;
    if (is_offset(rule, 0) && is_offset(rule, 1))
        return is_equality && rule->inputs[0]->offsets == rule->inputs[1]->offsets;
    if (ir_is(LLVMTypeOf(LLVMGetOperand(rule->instruction, 0)), LLVMPointerTypeKind)) return false;
    return guess_bound(rule, is_equality ? GUESS_NEVER_EQUAL : GUESS_SAME_RESULT,
                       is_offset(rule, 1), predicate >= LLVMIntSGT ? AS_SIGNED : AS_UNSIGNED);
}

static bool of_call(Rule *rule) {
    Value call = rule->instruction;
    bool is_signed = ir_calls_prefix(call, "llvm.smin.") || ir_calls_prefix(call, "llvm.smax.");
    if (!is_signed && !ir_calls_prefix(call, "llvm.umin.") && !ir_calls_prefix(call, "llvm.umax."))
        return false;
    if (is_offset(rule, 0) && is_offset(rule, 1)) return false;
    unsigned input = is_offset(rule, 1);
    rule->result.no_wrap = is_signed ? AS_SIGNED : AS_UNSIGNED;
    return guess_bound(rule, GUESS_OPERAND_KEPT, input, rule->result.no_wrap) &&
           scale(rule, input, 1);
}

static bool of_select(Rule *rule) {
    if (is_offset(rule, 0)) return false;
    if (rule->inputs[1]->offsets == rule->inputs[2]->offsets) return scale(rule, 1, 1);
    /* A clamp written with a condition, whose usual arm is the one that follows the lanes. */
    if (!rule->inputs[0]->is_guessed || (is_offset(rule, 1) && is_offset(rule, 2))) return false;
    unsigned arm = is_offset(rule, 1) ? 1 : 2;
    return guess_bound(rule, GUESS_ARM_TAKEN, arm, 0) && scale(rule, arm, 1);
}

static bool find_offsets(Rule *rule) {
    switch (rule->opcode) {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMShl: return of_arithmetic(rule);
    case LLVMSExt:
    case LLVMZExt: return of_extension(rule);
    case LLVMPtrToInt:
    case LLVMTrunc:
    case LLVMAddrSpaceCast:
    case LLVMFreeze: return scale(rule, 0, 1);
    case LLVMIntToPtr:
        return bits_of(LLVMGetOperand(rule->instruction, 0)) == 64 && scale(rule, 0, 1);
    case LLVMGetElementPtr:
        return scale(rule, 0, 1) && scale(rule, 1, address_step(rule->instruction));
    case LLVMAnd:
    case LLVMOr:
    case LLVMXor: return rule_of_bitwise(rule);
    case LLVMLShr:
    case LLVMAShr: return rule_of_shift_right(rule);
    case LLVMICmp: return of_comparison(rule);
    case LLVMSelect: return of_select(rule);
    case LLVMCall: return of_call(rule);
    default: return ir_is_division(rule->instruction) && of_division(rule);
    }
}

static bool offsets_fit_type(const Rule *rule) {
    OffsetRange range = offsets_range(rule->offsets, rule->width);
    int64_t limit = MIN(MAX_OFFSET, (int64_t)low_mask(rule->bits - 1));
    return range.greatest - range.least <= limit;
}

static bool repeats_soon(const Rule *rule) {
    enum { SHORT_PERIOD_BITS = 5 };
    int64_t number;
    if (rule->opcode == LLVMTrunc) return rule->bits <= SHORT_PERIOD_BITS;
    if (rule->opcode != LLVMAnd && rule->opcode != LLVMURem && rule->opcode != LLVMSRem)
        return false;
    if (!constant_input(rule, 1, &number)) return false;
    /* A signed remainder by a power of two also keeps the sign bit. */
    return (number & INT32_MAX) >> SHORT_PERIOD_BITS == 0;
}

static void settle_guesses(Rule *rule) {
    const Shapes *shapes = rule->shapes;
    Shape *result = &rule->result;
    bool may_assume = shapes->options.assume && result->is_early && !result->is_guarded &&
                      (!shapes->worth_assuming ||
                       g_hash_table_contains(shapes->worth_assuming, rule->instruction));
    result->is_guessed |= result->guess != GUESS_NONE;
    result->is_guarded |= result->guess && !(may_assume && rule->is_likely);
    result->alternates |= result->by_row && repeats_soon(rule);
    uint64_t height = shapes->kernel->extent[1];
    if (may_assume && rule->opcode == LLVMICmp && rule->bits && result->by_row &&
        !result->is_guarded && !result->alternates &&
        (!height || height >= (uint64_t)shapes->options.pack.rows * PACKS_FOR_ASSUMING))
        result->rows_agree = true, result->by_row = false;
}

/* Gathers what the result inherits from all inputs, and returns the widest of their spreads. */
static Spread read_inputs(Rule *rule) {
    Spread widest = SPREAD_UNIFORM;
    for (unsigned i = 0; i < ir_input_count(rule->instruction); i++) {
        const Shape *input = shape_of(rule->shapes, LLVMGetOperand(rule->instruction, i));
        if (i < G_N_ELEMENTS(rule->inputs)) rule->inputs[i] = input;
        widest = MAX(widest, input->spread);
        rule->result.by_row |= input->by_row;
        rule->result.alternates |= input->alternates;
        rule->result.is_early &= input->is_early;
        rule->result.is_guessed |= input->is_guessed;
        rule->result.is_guarded |= input->is_guarded;
    }
    return widest;
}

Shape shape_by_rules(const Shapes *shapes, Value instruction) {
    Rule rule;
    rule.shapes = shapes;
    rule.instruction = instruction;
    rule.opcode = ir_opcode(instruction);
    rule.width = pack_width(shapes->options.pack);
    rule.bits = bits_of(instruction);
    rule.inputs[0] = rule.inputs[1] = rule.inputs[2] = NULL;
    rule.result = (Shape){.is_early = true, .offsets = shapes->zeros};
    rule.is_likely = false;
    Spread widest = read_inputs(&rule);
    Shape varying = {.spread = SPREAD_VARYING, .by_row = rule.result.by_row};
    bool is_index = rule.bits && rule.bits <= 64;
    if (widest == SPREAD_VARYING) return varying;
    if (!is_index && (widest == SPREAD_OFFSET || rule.result.is_guarded)) return varying;
    if (widest == SPREAD_OFFSET) {
        memset(rule.offsets, 0, rule.width * sizeof *rule.offsets);
        if (!find_offsets(&rule) || !offsets_fit_type(&rule)) return varying;
        rule.result.offsets = shapes_intern(shapes, rule.offsets);
    }
    rule.result.spread = rule.result.offsets == shapes->zeros ? SPREAD_UNIFORM : SPREAD_OFFSET;
    if (rule.result.spread == SPREAD_UNIFORM) rule.result.no_wrap = EITHER_WAY;
    rule.result.extends |= rule.result.no_wrap;
    if (is_index && rule.inputs[0]) rule_find_low_bits(&rule);
    settle_guesses(&rule);
    return rule.result;
}
