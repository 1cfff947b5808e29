/* Makes atomic operations cheap, since a locked instruction costs as much as dozens of others. */
#include "compiler/cpu/finish/finish.h"
#include "compiler/ir/address.h"
#include "compiler/shim.h"

/* How an operand must compare with memory to change it; 0 for other operations than these. */
static LLVMIntPredicate changes_if(Value atomic) {
    switch (LLVMGetAtomicRMWBinOp(atomic)) {
    case LLVMAtomicRMWBinOpMin: return LLVMIntSLT;
    case LLVMAtomicRMWBinOpMax: return LLVMIntSGT;
    case LLVMAtomicRMWBinOpUMin: return LLVMIntULT;
    case LLVMAtomicRMWBinOpUMax: return LLVMIntUGT;
    default: return 0;
    }
}

/* How OpenCL C 1.2 spells an atomic load. */
static bool adds_nothing(Value atomic) {
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(atomic);
    return (operation == LLVMAtomicRMWBinOpOr || operation == LLVMAtomicRMWBinOpAdd) &&
           LLVMIsNull(LLVMGetOperand(atomic, 1));
}

/* Most minima and maxima change nothing either, and a relaxed update is then only a load. */
static bool may_be_idle(Value atomic) {
    return (changes_if(atomic) || adds_nothing(atomic)) &&
           LLVMGetOrdering(atomic) == LLVMAtomicOrderingMonotonic;
}

/* So is a comparison that fails. */
static void skip_if_idle(Value atomic) {
    bool compares = ir_opcode(atomic) == LLVMAtomicCmpXchg;
    if (!compares && !may_be_idle(atomic)) return;
    Value inputs[] = {ir_address(atomic), LLVMGetOperand(atomic, 1),
                      LLVMGetOperand(atomic, 1 + compares)};
    g_autoptr(Builder) builder = ir_builder_before(atomic);
    Block rest = ir_cut_before(builder, atomic);
    Value seen = LLVMBuildLoad2(builder, LLVMTypeOf(inputs[1]), inputs[0], "");
    LLVMSetOrdering(seen,
                    compares ? LLVMGetCmpXchgFailureOrdering(atomic) : LLVMAtomicOrderingMonotonic);
    LLVMSetAlignment(seen, LLVMGetAlignment(atomic));
    Value unchanged =
        compares ? LLVMBuildInsertValue(builder, LLVMConstNull(LLVMTypeOf(atomic)), seen, 0, "")
                 : seen;
    LLVMIntPredicate changes = compares ? LLVMIntEQ : changes_if(atomic);
    Block idle = ir_begin_if(builder, changes ? LLVMBuildICmp(builder, changes, inputs[1], seen, "")
                                              : LLVMConstNull(ir_int_type(builder, 1)));
    Block busy = LLVMGetInsertBlock(builder);
    Value replaced = ir_copy(builder, atomic, inputs);
    LLVMBuildBr(builder, rest);
    LLVMPositionBuilderAtEnd(builder, idle);
    LLVMBuildBr(builder, rest);
    LLVMPositionBuilderBefore(builder, atomic);
    Value result = LLVMBuildPhi(builder, LLVMTypeOf(atomic), "");
    LLVMAddIncoming(result, (Value[]){unchanged, replaced}, (Block[]){idle, busy}, 2);
    ir_replace(atomic, result);
}

/* One thread runs a whole work-group, so nothing else can touch its local memory meanwhile. */
static bool is_threads_own(Value atomic) {
    return ir_space(address_strip_casts(ir_address(atomic))) == SPACE_LOCAL ||
           LLVMIsAtomicSingleThread(atomic);
}

bool atomics_seldom_lock(Value update) { return is_threads_own(update) || may_be_idle(update); }

static void lower_own_atomics(Value function) {
    FOR_EACH_IN_FUNCTION(atomic, function) {
        if (!ir_address(atomic) || !LLVMIsAtomic(atomic) || !is_threads_own(atomic)) continue;
        if (ir_opcode(atomic) == LLVMLoad || ir_opcode(atomic) == LLVMStore)
            LLVMSetOrdering(atomic, LLVMAtomicOrderingNotAtomic);
        else
            shim_lower_atomic(atomic);
    }
}

void atomics_lower(Value function) {
    lower_own_atomics(function);
    g_autoptr(GPtrArray) updates = ir_instructions_with(function, LLVMAtomicRMW);
    g_ptr_array_extend_and_steal(updates, ir_instructions_with(function, LLVMAtomicCmpXchg));
    for (unsigned i = 0; i < updates->len; i++) skip_if_idle(updates->pdata[i]);
}
