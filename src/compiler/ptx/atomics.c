/* Scopes and fences for atomic operations. A fence for the whole device waits for the thread's
 * writes to reach L2 and empties L1, while one for its block costs next to nothing. */
#include "compiler/ptx/kernel.h"

#include "compiler/ir/address.h"

static bool is_within_group(Value atomic) {
    Value address = ir_address(atomic);
    return LLVMGetAtomicSyncScopeID(atomic) == ir_scope(atomic, GROUP_SCOPE) ||
           (address && ir_space(address_strip_casts(address)) == SPACE_LOCAL);
}

/* Without fine-grained SVM, nothing outside the device takes part in a kernel's atomics. */
void atomics_choose_scopes(Value function) {
    FOR_EACH_BLOCK(block, function) {
        int64_t is_narrowed = false;
        FOR_EACH_INSTRUCTION(instruction, block) {
            if (ir_calls(instruction, "__sorrel_narrow_scope")) {
                if (!ir_constant(LLVMGetOperand(instruction, 0), &is_narrowed)) is_narrowed = false;
                LLVMInstructionEraseFromParent(instruction);
            } else if (LLVMIsAtomic(instruction)) {
                const char *scope =
                    is_narrowed || is_within_group(instruction) ? GROUP_SCOPE : "device";
                LLVMSetAtomicSyncScopeID(instruction, ir_scope(instruction, scope));
            }
        }
    }
}

/* LLVM's NVPTX back end ignores the ordering of an atomicrmw, so fences must give it. */
void atomics_add_fences(Value function) {
    FOR_EACH_IN_FUNCTION(update, function) {
        if (ir_opcode(update) != LLVMAtomicRMW) continue;
        LLVMAtomicOrdering order = LLVMGetOrdering(update);
        unsigned scope = LLVMGetAtomicSyncScopeID(update);
        LLVMSetOrdering(update, LLVMAtomicOrderingMonotonic);
        g_autoptr(Builder) builder = ir_builder_before(update);
        if (order >= LLVMAtomicOrderingRelease) LLVMBuildFenceSyncScope(builder, order, scope, "");
        LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(update));
        if (order != LLVMAtomicOrderingMonotonic && order != LLVMAtomicOrderingRelease)
            LLVMBuildFenceSyncScope(builder, LLVMAtomicOrderingAcquireRelease, scope, "");
    }
}
