/* Work-group and sub-group instructions, each of which is a built-in function. Their first operand
 * is the scope. A rule's name is the function's without its prefix, and its code has these flags.
 */
#include "compiler/spirv/reader.h"

enum { IS_UNSIGNED = 1, NON_UNIFORM = 2 };

const char *spirv_group_name(Translation *t, const Instruction *in) {
    switch (spirv_known_integer(t, in->operands[0])) {
    case SpvScopeWorkgroup: return "work_group";
    case SpvScopeSubgroup: return "sub_group";
    default: spirv_fail(t, "OpenCL allows only the Workgroup and Subgroup scopes here");
    }
}

static Argument as_integer(Translation *t, Value value, unsigned bits) {
    return UNSIGNED(LLVMBuildIntCast2(t->builder, value, ir_int_type(t->builder, bits), false, ""));
}

/* Passes the operands from `first` on: a value, and then any ids, distances and cluster sizes. */
static Value call(Translation *t, const Instruction *in, const char *name, unsigned first) {
    Argument arguments[3];
    unsigned count = in->count - first;
    for (unsigned i = 0; i < count; i++)
        arguments[i] = i ? as_integer(t, operand(t, in, first + i), 32)
                         : spirv_argument(t, in, first, in->rule->code & IS_UNSIGNED ? 'u' : 's');
    return spirv_call(t, spirv_print(t, "%s_%s", spirv_group_name(t, in), name), result_type(t, in),
                      arguments, count);
}

static Value direct(Translation *t, Instruction *in) { return call(t, in, in->rule->name, 1); }

static Value combine(Translation *t, Instruction *in) {
    static const char *const operations[] = {
        [SpvGroupOperationReduce] = "reduce",
        [SpvGroupOperationInclusiveScan] = "scan_inclusive",
        [SpvGroupOperationExclusiveScan] = "scan_exclusive",
        [SpvGroupOperationClusteredReduce] = "clustered_reduce",
    };
    SpvGroupOperation operation = in->operands[1];
    if (operation >= G_N_ELEMENTS(operations))
        spirv_fail(t, "OpenCL does not have this group operation");
    bool non_uniform =
        in->rule->code & NON_UNIFORM && operation != SpvGroupOperationClusteredReduce;
    return call(t, in,
                spirv_print(t, "%s%s_%s", non_uniform ? "non_uniform_" : "", operations[operation],
                            in->rule->name),
                2);
}

/* The result may have any width. */
static Value measure_ballot(Translation *t, Instruction *in) {
    static const char *const counts[] = {"bit_count", "inclusive_scan", "exclusive_scan"};
    const char *name =
        in->rule->name ? in->rule->name : counts[in->operands[1] % G_N_ELEMENTS(counts)];
    Value count = SPIRV_CALL(t, spirv_print(t, "sub_group_ballot_%s", name),
                             ir_int_type(t->builder, 32), UNSIGNED(operand(t, in, in->count - 1)));
    return LLVMBuildIntCast2(t->builder, count, result_type(t, in), false, "");
}

static Value rotate(Translation *t, Instruction *in) {
    bool clustered = in->count > 3;
    Argument arguments[] = {
        SIGNED(operand(t, in, 1)),
        SIGNED(as_integer(t, operand(t, in, 2), 32).value),
        as_integer(t, operand(t, in, in->count - 1), 32),
    };
    return spirv_call(t, clustered ? "sub_group_clustered_rotate" : "sub_group_rotate",
                      result_type(t, in), arguments, 2 + clustered);
}

/* In a work-group, the id has a component for each axis. */
static Value broadcast(Translation *t, Instruction *in) {
    if (spirv_known_integer(t, in->operands[0]) != SpvScopeWorkgroup) return direct(t, in);
    Value id = operand(t, in, 2);
    Argument arguments[4] = {SIGNED(operand(t, in, 1))};
    unsigned axes = MIN(ir_element_count(LLVMTypeOf(id)), 3);
    for (unsigned i = 0; i < axes; i++)
        arguments[1 + i] = as_integer(t, spirv_component(t, id, i), 64);
    return spirv_call(t, "work_group_broadcast", result_type(t, in), arguments, 1 + axes);
}

static Value start_copy(Translation *t, Instruction *in) {
    return SPIRV_CALL(t, "async_work_group_strided_copy", result_type(t, in),
                      spirv_argument(t, in, 1, 's'), spirv_argument(t, in, 2, 'k'),
                      as_integer(t, operand(t, in, 3), 64), as_integer(t, operand(t, in, 4), 64),
                      SIGNED(operand(t, in, 5)));
}

static Value wait_for_copies(Translation *t, Instruction *in) {
    Argument events = spirv_argument(t, in, 2, 's');
    events.pointee = LLVMTargetExtTypeInContext(t->context, EVENT_HANDLE, NULL, 0, NULL, 0);
    return SPIRV_CALL(t, "wait_group_events", LLVMVoidTypeInContext(t->context),
                      SIGNED(operand(t, in, 1)), events);
}

const Rule spirv_group_rules[] = {
    {SpvOpGroupAsyncCopy, start_copy},
    {SpvOpGroupWaitEvents, wait_for_copies},
    {SpvOpGroupAll, direct, 0, "all"},
    {SpvOpGroupAny, direct, 0, "any"},
    {SpvOpGroupBroadcast, broadcast, 0, "broadcast"},
    {SpvOpGroupIAdd, combine, 0, "add"},
    {SpvOpGroupFAdd, combine, 0, "add"},
    {SpvOpGroupSMin, combine, 0, "min"},
    {SpvOpGroupUMin, combine, IS_UNSIGNED, "min"},
    {SpvOpGroupFMin, combine, 0, "min"},
    {SpvOpGroupSMax, combine, 0, "max"},
    {SpvOpGroupUMax, combine, IS_UNSIGNED, "max"},
    {SpvOpGroupFMax, combine, 0, "max"},

    {SpvOpGroupNonUniformElect, direct, 0, "elect"},
    {SpvOpGroupNonUniformAll, direct, 0, "non_uniform_all"},
    {SpvOpGroupNonUniformAny, direct, 0, "non_uniform_any"},
    {SpvOpGroupNonUniformAllEqual, direct, 0, "non_uniform_all_equal"},
    {SpvOpGroupNonUniformBroadcast, direct, 0, "non_uniform_broadcast"},
    {SpvOpGroupNonUniformBroadcastFirst, direct, 0, "broadcast_first"},
    {SpvOpGroupNonUniformBallot, direct, 0, "ballot"},
    {SpvOpGroupNonUniformInverseBallot, direct, IS_UNSIGNED, "inverse_ballot"},
    {SpvOpGroupNonUniformBallotBitExtract, direct, IS_UNSIGNED, "ballot_bit_extract"},
    {SpvOpGroupNonUniformBallotBitCount, measure_ballot},
    {SpvOpGroupNonUniformBallotFindLSB, measure_ballot, 0, "find_lsb"},
    {SpvOpGroupNonUniformBallotFindMSB, measure_ballot, 0, "find_msb"},
    {SpvOpGroupNonUniformShuffle, direct, 0, "shuffle"},
    {SpvOpGroupNonUniformShuffleXor, direct, 0, "shuffle_xor"},
    {SpvOpGroupNonUniformShuffleUp, direct, 0, "shuffle_up"},
    {SpvOpGroupNonUniformShuffleDown, direct, 0, "shuffle_down"},
    {SpvOpGroupNonUniformRotateKHR, rotate},

    {SpvOpGroupNonUniformIAdd, combine, NON_UNIFORM, "add"},
    {SpvOpGroupNonUniformFAdd, combine, NON_UNIFORM, "add"},
    {SpvOpGroupNonUniformIMul, combine, NON_UNIFORM, "mul"},
    {SpvOpGroupNonUniformFMul, combine, NON_UNIFORM, "mul"},
    {SpvOpGroupNonUniformSMin, combine, NON_UNIFORM, "min"},
    {SpvOpGroupNonUniformUMin, combine, NON_UNIFORM | IS_UNSIGNED, "min"},
    {SpvOpGroupNonUniformFMin, combine, NON_UNIFORM, "min"},
    {SpvOpGroupNonUniformSMax, combine, NON_UNIFORM, "max"},
    {SpvOpGroupNonUniformUMax, combine, NON_UNIFORM | IS_UNSIGNED, "max"},
    {SpvOpGroupNonUniformFMax, combine, NON_UNIFORM, "max"},
    {SpvOpGroupNonUniformBitwiseAnd, combine, NON_UNIFORM, "and"},
    {SpvOpGroupNonUniformBitwiseOr, combine, NON_UNIFORM, "or"},
    {SpvOpGroupNonUniformBitwiseXor, combine, NON_UNIFORM, "xor"},
    {SpvOpGroupNonUniformLogicalAnd, combine, NON_UNIFORM, "logical_and"},
    {SpvOpGroupNonUniformLogicalOr, combine, NON_UNIFORM, "logical_or"},
    {SpvOpGroupNonUniformLogicalXor, combine, NON_UNIFORM, "logical_xor"},
    {0},
};
