/* Operations between the lanes of one register: the sub-group primitives, and atomics that all
 * lanes aim at one address. */
#include "abi/combine.h"
#include "compiler/cpu/vectoriser/widen/widen.h"

static bool is_integer(Value vector) {
    return ir_is(ir_element_type(LLVMTypeOf(vector)), LLVMIntegerTypeKind);
}

/* A minimum or a maximum is of numbers only, since the plain comparison is much the cheapest. */
static Value combine(Builder *builder, int64_t how, Value a, Value b) {
    static const struct {
        LLVMOpcode integer, real;
        const char *integer_intrinsic;
        LLVMRealPredicate real_wins;
    } operations[] = {
        [COMBINE_ADD] = {LLVMAdd, LLVMFAdd, NULL, 0},
        [COMBINE_MUL] = {LLVMMul, LLVMFMul, NULL, 0},
        [COMBINE_MIN] = {0, 0, "llvm.smin", LLVMRealOLT},
        [COMBINE_MAX] = {0, 0, "llvm.smax", LLVMRealOGT},
        [COMBINE_UMIN] = {0, 0, "llvm.umin", 0},
        [COMBINE_UMAX] = {0, 0, "llvm.umax", 0},
        [COMBINE_AND] = {LLVMAnd, 0, NULL, 0},
        [COMBINE_OR] = {LLVMOr, 0, NULL, 0},
        [COMBINE_XOR] = {LLVMXor, 0, NULL, 0},
    };
    LLVMOpcode opcode = is_integer(a) ? operations[how].integer : operations[how].real;
    if (opcode) return LLVMBuildBinOp(builder, opcode, a, b, "");
    if (is_integer(a))
        return IR_INTRINSIC(builder, operations[how].integer_intrinsic, LLVMTypeOf(a), a, b);
    return LLVMBuildSelect(builder, LLVMBuildFCmp(builder, operations[how].real_wins, a, b, ""), a,
                           b, "");
}

/* Moves each lane `distance` up, filling in from `identity`. */
static Value shift_up(Widener *widener, Value vector, Value identity, unsigned distance) {
    unsigned lanes = widener->pack.lanes;
    int indices[MAX_LANES];
    for (unsigned lane = 0; lane < lanes; lane++)
        indices[lane] = lane < distance ? lanes + lane : lane - distance;
    return ir_shuffle(widener->builder, vector, identity, indices, lanes);
}

static Value scan(Widener *widener, int64_t how, Value vector, Value identity) {
    for (unsigned distance = 1; distance < widener->pack.lanes; distance *= 2)
        vector =
            combine(widener->builder, how, shift_up(widener, vector, identity, distance), vector);
    return vector;
}

/* Leaves in each lane the combination of its cluster. Far lanes go first, so that the vector
 * narrows with each step where only one lane's result is used. */
static Value reduce(Widener *widener, int64_t how, Value vector, Value cluster) {
    Builder *builder = widener->builder;
    unsigned lanes = widener->pack.lanes;
    for (unsigned distance = lanes / 2; distance; distance /= 2) {
        int partners[MAX_LANES];
        for (unsigned lane = 0; lane < lanes; lane++) partners[lane] = lane ^ distance;
        Value merged =
            combine(builder, how, vector, ir_shuffle(builder, vector, NULL, partners, lanes));
        Value within =
            LLVMBuildICmp(builder, LLVMIntUGT, cluster, ir_int_like(cluster, distance), "");
        vector = LLVMBuildSelect(builder, within, merged, vector, "");
    }
    return vector;
}

static Value lane_of(Widener *widener, Value vector, Value index) {
    Builder *builder = widener->builder;
    index = LLVMBuildFreeze(builder, index, "");
    index = LLVMBuildAnd(builder, index, ir_int_like(index, widener->pack.lanes - 1), "");
    return LLVMBuildExtractElement(builder, vector, index, "");
}

static Value input(Widener *widener, Value call, unsigned index) {
    return widen_vector(widener, LLVMGetOperand(call, index), 0);
}

static Value shuffle(Widener *widener, Value call) {
    Builder *builder = widener->builder;
    Value values = LLVMBuildFreeze(builder, input(widener, call, 0), "");
    if (shape_is_scalar(widen_shape(widener, call)))
        return lane_of(widener, values, widen_base(widener, LLVMGetOperand(call, 1), 0));
    /* LLVM recognises this form as one variable permutation. */
    Value sources = LLVMBuildFreeze(builder, input(widener, call, 1), "");
    sources = LLVMBuildAnd(builder, sources, ir_int_like(sources, widener->pack.lanes - 1), "");
    Value result = LLVMGetPoison(LLVMTypeOf(values));
    for (unsigned lane = 0; lane < widener->pack.lanes; lane++) {
        Value source = LLVMBuildExtractElement(builder, sources, ir_i32(builder, lane), "");
        result = LLVMBuildInsertElement(builder, result,
                                        LLVMBuildExtractElement(builder, values, source, ""),
                                        ir_i32(builder, lane), "");
    }
    return result;
}

static Value reduce_or_scan(Widener *widener, Value call) {
    Builder *builder = widener->builder;
    int64_t how = LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0));
    Value identity = input(widener, call, 2);
    Value values = LLVMBuildSelect(builder, mask_vector(widener, widener->mask, false, 0),
                                   input(widener, call, 1), identity, "");
    /* A NaN loses against the identity. */
    if (!is_integer(values) && (how == COMBINE_MIN || how == COMBINE_MAX))
        values = combine(builder, how, values, identity);
    if (ir_calls_prefix(call, SUB_GROUP_PREFIX "scan")) {
        Value inclusive = scan(widener, how, values, identity);
        return LLVMBuildSelect(builder, input(widener, call, 3),
                               shift_up(widener, inclusive, identity, 1), inclusive, "");
    }
    /* Lanes that are off take part, so they need the cluster size of one that is on. */
    Value bits = mask_bits(widener, mask_vector(widener, widener->mask, false, 0));
    Value first_on = IR_INTRINSIC(builder, "llvm.cttz", LLVMTypeOf(bits), bits,
                                  LLVMConstNull(ir_int_type(builder, 1)));
    Value all = reduce(widener, how, values, lane_of(widener, input(widener, call, 3), first_on));
    return shape_is_scalar(widen_shape(widener, call)) ? lane_of(widener, all, ir_i32(builder, 0))
                                                       : all;
}

void widen_sub_group_call(Widener *widener, Value call) {
    /* The lanes of a register are in step already. */
    if (ir_calls(call, SUB_GROUP_PREFIX "barrier")) return;
    Value *result = widen_define(widener, call);
    if (ir_calls(call, SUB_GROUP_PREFIX "ballot")) {
        Mask voters = mask_where(widener, widener->mask, LLVMGetOperand(call, 0), true);
        *result = LLVMBuildZExt(widener->builder, mask_bits(widener, voters.slots[0]),
                                LLVMTypeOf(call), "");
    } else {
        *result =
            (ir_calls(call, SUB_GROUP_PREFIX "shuffle") ? shuffle : reduce_or_scan)(widener, call);
    }
}

typedef struct Merge {
    LLVMAtomicRMWBinOp operation;
    int how;
    bool identity_has_low_bits, identity_has_sign_bit;
} Merge;

static const Merge *merge_for(Value instruction) {
    static const Merge merges[] = {
        {LLVMAtomicRMWBinOpAdd, COMBINE_ADD, false, false},
        {LLVMAtomicRMWBinOpSub, COMBINE_ADD, false, false},
        {LLVMAtomicRMWBinOpOr, COMBINE_OR, false, false},
        {LLVMAtomicRMWBinOpXor, COMBINE_XOR, false, false},
        {LLVMAtomicRMWBinOpAnd, COMBINE_AND, true, true},
        {LLVMAtomicRMWBinOpMin, COMBINE_MIN, true, false},
        {LLVMAtomicRMWBinOpMax, COMBINE_MAX, false, true},
        {LLVMAtomicRMWBinOpUMin, COMBINE_UMIN, true, true},
        {LLVMAtomicRMWBinOpUMax, COMBINE_UMAX, false, false},
    };
    for (size_t i = 0; ir_opcode(instruction) == LLVMAtomicRMW && i < G_N_ELEMENTS(merges); i++)
        if (merges[i].operation == LLVMGetAtomicRMWBinOp(instruction)) return &merges[i];
    return NULL;
}

/* Each lane gets the value that it would have seen had the lanes gone one after the other. */
static Value merge_slot(Widener *widener, Value atomic, const Merge *merge, unsigned slot) {
    Builder *builder = widener->builder;
    unsigned lanes = widener->pack.lanes;
    Value values = widen_vector(widener, LLVMGetOperand(atomic, 1), slot);
    uint64_t low_bits = low_mask(LLVMGetIntTypeWidth(LLVMTypeOf(atomic)) - 1);
    Value identity = ir_int_like(values, (merge->identity_has_low_bits ? low_bits : 0) |
                                             (merge->identity_has_sign_bit ? ~low_bits : 0));
    Value on = mask_vector(widener, widener->mask, true, slot);
    Value inclusive =
        scan(widener, merge->how, LLVMBuildSelect(builder, on, values, identity, ""), identity);
    Value address = widen_base(widener, ir_address(atomic), slot_row(widener, slot));
    if (widener->mask.slots)
        address = LLVMBuildSelect(builder, LLVMBuildIsNotNull(builder, mask_bits(widener, on), ""),
                                  address, widen_dump(widener, LLVMTypeOf(address)), "");
    Value total = lane_of(widener, inclusive, ir_i32(builder, lanes - 1));
    Value before = ir_splat(builder, ir_copy(builder, atomic, (Value[]){address, total}), lanes);
    Value earlier = shift_up(widener, inclusive, identity, 1);
    return merge->operation == LLVMAtomicRMWBinOpSub
               ? LLVMBuildSub(builder, before, earlier, "")
               : combine(builder, merge->how, before, earlier);
}

bool widen_merged_atomic(Widener *widener, Value instruction) {
    const Merge *merge = merge_for(instruction);
    if (!merge || widener->pack.lanes == 1 ||
        !shape_is_scalar(widen_shape(widener, ir_address(instruction))))
        return false;
    Value *vectors = widen_define(widener, instruction);
    for (unsigned slot = 0; slot < slot_count(widener, true); slot++)
        vectors[slot] = merge_slot(widener, instruction, merge, slot);
    return true;
}
