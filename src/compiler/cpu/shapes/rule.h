/* One instruction while the rules work out its shape, and the steps that rules have in common. */
#pragma once

#include "compiler/cpu/shapes/shapes.h"

/* Offsets stay this far inside 64 bits, so that arithmetic on them is exact. */
#define MAX_OFFSET (INT64_C(1) << 40)

/* A guess about a row of work-items is assumed if the row has this many packs, as it tends to fail
 * in one or two of them. */
enum { PACKS_FOR_ASSUMING = 4 };

typedef struct Rule {
    const Shapes *shapes;
    Value instruction;
    LLVMOpcode opcode;
    unsigned width, bits;
    const Shape *inputs[3];
    Shape result;
    bool is_likely; /* The guess holds in nearly all packs. */
    int64_t offsets[MAX_PACK_WIDTH];
} Rule;

static inline unsigned bits_of(Value value) {
    Type type = LLVMTypeOf(value);
    if (ir_is(type, LLVMPointerTypeKind)) return 64;
    return ir_is(type, LLVMIntegerTypeKind) ? LLVMGetIntTypeWidth(type) : 0;
}

static inline bool constant_input(const Rule *rule, unsigned input, int64_t *number) {
    return ir_constant(LLVMGetOperand(rule->instruction, input), number);
}

static inline bool is_offset(const Rule *rule, unsigned input) {
    return rule->inputs[input]->spread == SPREAD_OFFSET;
}

static inline int64_t span_of(const Rule *rule, unsigned input) {
    OffsetRange range = offsets_range(rule->inputs[input]->offsets, rule->width);
    return range.greatest - range.least + 1;
}

/* Each rule fills in `offsets` and returns true, or returns false for a varying result. */

static inline bool scale(Rule *rule, unsigned input, int64_t factor) {
    for (unsigned lane = 0; lane < rule->width; lane++) {
        int64_t term;
        if (__builtin_mul_overflow(rule->inputs[input]->offsets[lane], factor, &term) ||
            term > MAX_OFFSET || term < -MAX_OFFSET)
            return false;
        rule->offsets[lane] += term;
    }
    return true;
}

static inline bool guess(Rule *rule, Guess kind, unsigned operand, unsigned signedness) {
    rule->result.guess = kind;
    rule->result.guessed_operand = operand;
    rule->result.signedness = signedness;
    return true;
}

/* Guesses that the lanes lie in one aligned or dividing block of `size` numbers. */
static inline bool lanes_fit_block(Rule *rule, unsigned input, uint64_t size) {
    uint64_t span = span_of(rule, input);
    rule->is_likely = size >= span * PACKS_FOR_ASSUMING;
    return size >= span * 2;
}

/* bits.c */
bool rule_of_bitwise(Rule *rule);
bool rule_of_shift_right(Rule *rule);
void rule_find_low_bits(Rule *rule);
