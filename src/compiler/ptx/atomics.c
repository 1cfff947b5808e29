/* Scopes and fences for atomic operations. A fence for the whole device waits for the thread's
 * writes to reach L2 and empties L1, while one for its block costs next to nothing. */
#include "compiler/ir/address.h"
#include "compiler/ptx/kernel.h"

static bool is_in_local_memory(Value atomic) {
    return ir_address(atomic) && ir_space(address_strip_casts(ir_address(atomic))) == SPACE_LOCAL;
}

static bool is_within_group(Value atomic) {
    return LLVMGetAtomicSyncScopeID(atomic) == ir_scope(atomic, GROUP_SCOPE) ||
           is_in_local_memory(atomic);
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
static void add_fences(Value update) {
    LLVMAtomicOrdering order = LLVMGetOrdering(update);
    unsigned scope = LLVMGetAtomicSyncScopeID(update);
    LLVMSetOrdering(update, LLVMAtomicOrderingMonotonic);
    g_autoptr(Builder) builder = ir_builder_before(update);
    if (order >= LLVMAtomicOrderingRelease) LLVMBuildFenceSyncScope(builder, order, scope, "");
    LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(update));
    if (order != LLVMAtomicOrderingMonotonic && order != LLVMAtomicOrderingRelease)
        LLVMBuildFenceSyncScope(builder, LLVMAtomicOrderingAcquireRelease, scope, "");
}

/* Adding a zero changes nothing but -0, so one exchange does it, with no loop to contend in. */
static Value add_zero(Builder *builder, Value addition) {
    Value bits =
        LLVMBuildBitCast(builder, LLVMGetOperand(addition, 1), ir_int_type(builder, 32), "");
    Value exchange = LLVMBuildAtomicCmpXchgSyncScope(
        builder, ir_address(addition), ir_i32(builder, INT32_MIN), bits,
        LLVMAtomicOrderingMonotonic, LLVMAtomicOrderingMonotonic,
        LLVMGetAtomicSyncScopeID(addition));
    return LLVMBuildBitCast(builder, LLVMBuildExtractValue(builder, exchange, 0, ""),
                            LLVMTypeOf(addition), "");
}

/* LLVM subtracts in a loop of exchanges. */
static Value add_by_subtracting(Builder *builder, Value addition) {
    return LLVMBuildAtomicRMWSyncScope(builder, LLVMAtomicRMWBinOpFSub, ir_address(addition),
                                       LLVMBuildFNeg(builder, LLVMGetOperand(addition, 1), ""),
                                       LLVMAtomicOrderingMonotonic,
                                       LLVMGetAtomicSyncScopeID(addition));
}

/* Has `add` stand in where the addend is no larger than `limit`. */
static void divert(Value addition, double limit, Value (*add)(Builder *, Value)) {
    g_autoptr(Builder) builder = ir_builder_before(addition);
    Value size =
        IR_INTRINSIC(builder, "llvm.fabs", LLVMTypeOf(addition), LLVMGetOperand(addition, 1));
    Value is_small = LLVMBuildFCmp(builder, LLVMRealOLE, size, ir_real_like(size, limit), "");
    Block rest = ir_cut_before(builder, LLVMGetNextInstruction(addition));
    LLVMBuildBr(builder, rest);
    Block usual = ir_cut_before(builder, addition), other = ir_new_block(builder, "small");
    LLVMBuildCondBr(builder, is_small, other, usual);
    LLVMPositionBuilderAtEnd(builder, other);
    Value results[] = {addition, add(builder, addition)};
    LLVMBuildBr(builder, rest);
    LLVMPositionBuilderBefore(builder, LLVMGetFirstInstruction(rest));
    Value result = LLVMBuildPhi(builder, LLVMTypeOf(addition), "");
    LLVMReplaceAllUsesWith(addition, result);
    LLVMAddIncoming(result, results, (Block[]){usual, other}, 2);
}

/* The GPU's own addition to a float in global memory flushes subnormals. That cannot show if the
 * addend is large enough to absorb one. */
static void keep_subnormals(Value addition) {
    divert(addition, 0, add_zero);
    divert(addition, 0x1p-100, add_by_subtracting);
}

void atomics_lower_updates(Value function) {
    g_autoptr(GPtrArray) additions = g_ptr_array_new();
    FOR_EACH_IN_FUNCTION(update, function) {
        if (ir_opcode(update) != LLVMAtomicRMW) continue;
        add_fences(update);
        if (LLVMGetAtomicRMWBinOp(update) == LLVMAtomicRMWBinOpFAdd &&
            ir_is(LLVMTypeOf(update), LLVMFloatTypeKind) && !is_in_local_memory(update))
            g_ptr_array_add(additions, update);
    }
    for (unsigned i = 0; i < additions->len; i++) keep_subnormals(additions->pdata[i]);
}
