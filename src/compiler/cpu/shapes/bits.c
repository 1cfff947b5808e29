/* The rules for operations on bits, and what is known of the low bits of a base. */
#include "compiler/cpu/shapes/rule.h"

/* The low `bits` of a lane, if the base's are known and no lane carries out of them; else -1. */
static int64_t confined_lane(const Shape *shape, unsigned bits, unsigned lane) {
    int64_t low = (int64_t)(shape->low_bits & low_mask(bits)) + shape->offsets[lane];
    return (uint64_t)low <= low_mask(bits) ? low : -1;
}

static int64_t apply_bitwise(LLVMOpcode opcode, int64_t a, int64_t b) {
    switch (opcode) {
    case LLVMAnd: return a & b;
    case LLVMOr: return a | b;
    case LLVMXor: return a ^ b;
    default: return a >> MIN(b, 63);
    }
}

/* Where the lanes differ only in known low bits, a bitwise operation can be done on those. */
static bool of_known_bits(Rule *rule) {
    bool is_shift = rule->opcode == LLVMLShr || rule->opcode == LLVMAShr;
    unsigned bits =
        MIN(MIN(rule->inputs[0]->low_count, rule->inputs[1]->low_count), rule->bits - 1);
    int64_t shift = 0;
    if (is_shift && (!constant_input(rule, 1, &shift) || shift < 0)) return false;
    int64_t lanes[MAX_PACK_WIDTH];
    for (unsigned lane = 0; lane < rule->width; lane++) {
        int64_t a = confined_lane(rule->inputs[0], MIN(bits, 62), lane);
        int64_t b = is_shift ? shift : confined_lane(rule->inputs[1], MIN(bits, 62), lane);
        if (a < 0 || b < 0) return false;
        lanes[lane] = apply_bitwise(rule->opcode, a, b);
    }
    for (unsigned lane = 0; lane < rule->width; lane++)
        rule->offsets[lane] = lanes[lane] - lanes[0];
    rule->result.no_wrap = EITHER_WAY;
    return true;
}

bool rule_of_bitwise(Rule *rule) {
    int64_t other;
    if (rule->opcode == LLVMXor && constant_input(rule, 1, &other) && other == -1)
        return scale(rule, 0, -1);
    if (of_known_bits(rule)) return true;
    if (is_offset(rule, 0) && is_offset(rule, 1)) return false;
    unsigned input = is_offset(rule, 1);
    bool has_ones = rule->opcode == LLVMAnd;
    if (constant_input(rule, !input, &other)) {
        has_ones = other & 1;
        uint64_t changes = has_ones ? ~other : other;
        if (!lanes_fit_block(rule, input, changes ? changes & -changes : UINT64_MAX)) return false;
    }
    if (rule->opcode == LLVMXor && has_ones) return false;
    bool keeps = has_ones == (rule->opcode == LLVMAnd);
    guess(rule, has_ones ? GUESS_OTHER_HAS_ONES : GUESS_OTHER_HAS_ZEROS, input, AS_UNSIGNED);
    return scale(rule, input, keeps);
}

bool rule_of_shift_right(Rule *rule) {
    if (of_known_bits(rule)) return true;
    if (is_offset(rule, 1)) return false;
    unsigned signedness = rule->opcode == LLVMAShr ? AS_SIGNED : AS_UNSIGNED;
    int64_t shift;
    if (!constant_input(rule, 1, &shift)) return guess(rule, GUESS_SAME_RESULT, 0, signedness);
    if (shift < 0 || shift > 62) return false;
    uint64_t lost = 0;
    for (unsigned lane = 0; lane < rule->width; lane++)
        lost |= rule->inputs[0]->offsets[lane] & low_mask(shift);
    if (lost)
        return lanes_fit_block(rule, 0, UINT64_C(1) << shift) &&
               guess(rule, GUESS_SAME_RESULT, 0, signedness);
    for (unsigned lane = 0; lane < rule->width; lane++)
        rule->offsets[lane] = rule->inputs[0]->offsets[lane] >> shift;
    rule->is_likely = true;
    return guess(rule, GUESS_NO_WRAP, 0, signedness);
}

static unsigned known_zeros(const Shape *shape) {
    return shape->low_bits ? (unsigned)__builtin_ctzll(shape->low_bits) : shape->low_count;
}

void rule_find_low_bits(Rule *rule) {
    const Shape *a = rule->inputs[0];
    const Shape *b = rule->inputs[1] ? rule->inputs[1] : a;
    unsigned count = MIN(a->low_count, b->low_count);
    uint64_t bits = 0;
    bool known_shift = b->low_count == 64 && b->low_bits < 64;
    switch (rule->opcode) {
    case LLVMAdd: bits = a->low_bits + b->low_bits; break;
    case LLVMSub: bits = a->low_bits - b->low_bits; break;
    case LLVMMul:
        count = MIN(a->low_count + known_zeros(b), b->low_count + known_zeros(a));
        bits = a->low_bits * b->low_bits;
        break;
    case LLVMShl:
        count = known_shift ? a->low_count + b->low_bits : known_zeros(a);
        bits = known_shift ? a->low_bits << b->low_bits : 0;
        break;
    case LLVMLShr:
    case LLVMAShr:
        count = known_shift ? MAX(MIN(a->low_count, rule->bits), b->low_bits) - b->low_bits : 0;
        bits = known_shift ? a->low_bits >> b->low_bits : 0;
        break;
    case LLVMAnd:
        if (b->low_count == 64 && b->low_bits <= low_mask(count)) count = 64;
        count = MAX(count, MAX(known_zeros(a), known_zeros(b)));
        bits = a->low_bits & b->low_bits;
        break;
    case LLVMOr:
    case LLVMXor: bits = apply_bitwise(rule->opcode, a->low_bits, b->low_bits); break;
    case LLVMTrunc: bits = a->low_bits; break;
    case LLVMSExt:
    case LLVMZExt: {
        /* Bits above the operand's width are known only for a number that is not negative. */
        unsigned from = bits_of(LLVMGetOperand(rule->instruction, 0));
        if (count < from || a->low_bits > low_mask(from - 1) || !(a->no_wrap & AS_SIGNED))
            count = MIN(count, from);
        bits = a->low_bits;
        break;
    }
    default: count = 0;
    }
    rule->result.low_count = MIN(count, 64);
    rule->result.low_bits = bits & low_mask(count);
}
