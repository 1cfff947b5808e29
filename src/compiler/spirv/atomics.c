/* Atomic instructions, fences and barriers. As in the built-in library, each atomic operation is
 * one instruction of LLVM. */
#include "compiler/spirv/reader.h"

enum { POINTER, SCOPE, SEMANTICS, VALUE, EXCHANGED_VALUE, COMPARATOR }; /* The operands. */

/* Semantics that are not known until run time get the strongest order. */
static LLVMAtomicOrdering ordering(Translation *t, const Instruction *in, unsigned index) {
    int64_t semantics;
    if (!ir_constant(operand(t, in, index), &semantics) ||
        semantics & SpvMemorySemanticsSequentiallyConsistentMask)
        return LLVMAtomicOrderingSequentiallyConsistent;
    if (semantics & SpvMemorySemanticsAcquireReleaseMask) return LLVMAtomicOrderingAcquireRelease;
    if (semantics & SpvMemorySemanticsAcquireMask) return LLVMAtomicOrderingAcquire;
    return semantics & SpvMemorySemanticsReleaseMask ? LLVMAtomicOrderingRelease
                                                     : LLVMAtomicOrderingMonotonic;
}

static Value scoped(Translation *t, const Instruction *in, unsigned index, Value atomic) {
    int64_t scope;
    if (ir_constant(operand(t, in, index), &scope) && scope >= SpvScopeWorkgroup &&
        scope <= SpvScopeInvocation)
        LLVMSetAtomicSyncScopeID(atomic, ir_scope(atomic, GROUP_SCOPE));
    return atomic;
}

/* A load cannot release, nor a store acquire. */
static Value ordered(Translation *t, const Instruction *in, Value access,
                     LLVMAtomicOrdering natural) {
    LLVMAtomicOrdering order = ordering(t, in, SEMANTICS);
    bool is_extreme =
        order == LLVMAtomicOrderingMonotonic || order == LLVMAtomicOrderingSequentiallyConsistent;
    LLVMSetOrdering(access, is_extreme ? order : natural);
    return scoped(t, in, SCOPE, access);
}

static Value load(Translation *t, Instruction *in) {
    return ordered(t, in,
                   LLVMBuildLoad2(t->builder, result_type(t, in), operand(t, in, POINTER), ""),
                   LLVMAtomicOrderingAcquire);
}

static Value store(Translation *t, Instruction *in) {
    Value value =
        in->opcode == SpvOpAtomicFlagClear ? ir_i32(t->builder, 0) : operand(t, in, VALUE);
    ordered(t, in, LLVMBuildStore(t->builder, value, operand(t, in, POINTER)),
            LLVMAtomicOrderingRelease);
    return NULL;
}

/* Those without a value use 1. */
static Value update(Translation *t, Instruction *in) {
    Type type = spirv_pointee(t, operand_type(t, in, POINTER));
    Value value = in->count > VALUE ? operand(t, in, VALUE) : LLVMConstInt(type, 1, false);
    return scoped(t, in, SCOPE,
                  LLVMBuildAtomicRMW(t->builder, in->rule->code, operand(t, in, POINTER), value,
                                     ordering(t, in, SEMANTICS), false));
}

static Value test_and_set(Translation *t, Instruction *in) {
    return LLVMBuildIsNotNull(t->builder, update(t, in), "");
}

static Value compare_exchange(Translation *t, Instruction *in) {
    /* The order for failure may be no stronger than that for success. */
    LLVMAtomicOrdering order = ordering(t, in, SEMANTICS) == LLVMAtomicOrderingMonotonic
                                   ? LLVMAtomicOrderingMonotonic
                                   : LLVMAtomicOrderingSequentiallyConsistent;
    Value outcome =
        LLVMBuildAtomicCmpXchg(t->builder, operand(t, in, POINTER), operand(t, in, COMPARATOR),
                               operand(t, in, EXCHANGED_VALUE), order, order, false);
    return LLVMBuildExtractValue(t->builder, scoped(t, in, SCOPE, outcome), 0, "");
}

static Value fence(Translation *t, Instruction *in) {
    LLVMAtomicOrdering order = ordering(t, in, in->count - 1);
    if (order != LLVMAtomicOrderingMonotonic)
        scoped(t, in, in->count - 2, LLVMBuildFence(t->builder, order, false, ""));
    return NULL;
}

/* A barrier orders memory among those that it holds up. A wider scope takes fences as well. */
static Value barrier(Translation *t, Instruction *in) {
    enum { ALL_FENCE_FLAGS = 7 };
    const char *name = spirv_print(t, "%s_barrier", spirv_group_name(t, in));
    int64_t scope;
    bool is_wider = !ir_constant(operand(t, in, 1), &scope) ||
                    (uint64_t)scope < spirv_known_integer(t, in->operands[0]);
    if (is_wider) fence(t, in);
    SPIRV_CALL(t, name, LLVMVoidTypeInContext(t->context),
               UNSIGNED(ir_i32(t->builder, ALL_FENCE_FLAGS)));
    return is_wider ? fence(t, in) : NULL;
}

const Rule spirv_atomic_rules[] = {
    {SpvOpAtomicLoad, load},
    {SpvOpAtomicStore, store},
    {SpvOpAtomicExchange, update, LLVMAtomicRMWBinOpXchg},
    {SpvOpAtomicCompareExchange, compare_exchange},
    {SpvOpAtomicCompareExchangeWeak, compare_exchange},
    {SpvOpAtomicIIncrement, update, LLVMAtomicRMWBinOpAdd},
    {SpvOpAtomicIDecrement, update, LLVMAtomicRMWBinOpSub},
    {SpvOpAtomicIAdd, update, LLVMAtomicRMWBinOpAdd},
    {SpvOpAtomicISub, update, LLVMAtomicRMWBinOpSub},
    {SpvOpAtomicSMin, update, LLVMAtomicRMWBinOpMin},
    {SpvOpAtomicUMin, update, LLVMAtomicRMWBinOpUMin},
    {SpvOpAtomicSMax, update, LLVMAtomicRMWBinOpMax},
    {SpvOpAtomicUMax, update, LLVMAtomicRMWBinOpUMax},
    {SpvOpAtomicAnd, update, LLVMAtomicRMWBinOpAnd},
    {SpvOpAtomicOr, update, LLVMAtomicRMWBinOpOr},
    {SpvOpAtomicXor, update, LLVMAtomicRMWBinOpXor},
    {SpvOpAtomicFAddEXT, update, LLVMAtomicRMWBinOpFAdd},
    {SpvOpAtomicFMinEXT, update, LLVMAtomicRMWBinOpFMin},
    {SpvOpAtomicFMaxEXT, update, LLVMAtomicRMWBinOpFMax},
    {SpvOpAtomicFlagTestAndSet, test_and_set, LLVMAtomicRMWBinOpXchg},
    {SpvOpAtomicFlagClear, store},
    {SpvOpMemoryBarrier, fence},
    {SpvOpControlBarrier, barrier},
    {0},
};
