/* Makes atomic operations cheap, since a locked instruction costs as much as dozens of others. */
#include "compiler/cpu/kernel.h"
#include "compiler/ir/address.h"
#include "compiler/shim.h"

static bool is_in(Value value, Block block) {
    return LLVMIsAInstruction(value) && LLVMGetInstructionParent(value) == block;
}

/* A loop of one block that reads an address, computes, and exchanges until that succeeds. */
typedef struct Retry {
    Block block, exit;
    Value result;      /* The one value that is used after it, or NULL. */
    GPtrArray *inputs; /* What it uses from before it. */
} Retry;

static bool may_be_in_retry(Value instruction, Value exchange) {
    if (ir_opcode(instruction) == LLVMLoad) return ir_address(instruction) == ir_address(exchange);
    if (LLVMIsAPHINode(instruction)) return LLVMCountIncoming(instruction) == 2;
    if (LLVMIsACallInst(instruction) && !ir_calls_prefix(instruction, "llvm.")) return false;
    return instruction == exchange || ir_opcode(instruction) == LLVMBr ||
           (ir_is_pure(instruction) && !ir_is_division(instruction));
}

static bool find_retry(Value exchange, Retry *retry) {
    Block block = retry->block = LLVMGetInstructionParent(exchange);
    Value branch = LLVMGetBasicBlockTerminator(block);
    /* A loop that always expects the same value waits for a lock. */
    if (ir_space(ir_address(exchange)) != SPACE_GLOBAL || LLVMGetNumSuccessors(branch) != 2 ||
        !is_in(LLVMGetOperand(exchange, 1), block))
        return false;
    bool repeats_if_true = LLVMGetSuccessor(branch, 0) == block;
    if (repeats_if_true == (LLVMGetSuccessor(branch, 1) == block)) return false;
    retry->exit = LLVMGetSuccessor(branch, repeats_if_true);
    FOR_EACH_INSTRUCTION(instruction, block) {
        if (!may_be_in_retry(instruction, exchange)) return false;
        FOR_EACH_USE(use, instruction) {
            if (is_in(LLVMGetUser(use), block)) continue;
            if (retry->result && retry->result != instruction) return false;
            retry->result = instruction;
        }
        for (unsigned i = 0; i < ir_input_count(instruction); i++) {
            Value input = LLVMGetOperand(instruction, i);
            if (!LLVMIsConstant(input) && !LLVMIsABasicBlock(input) && !is_in(input, block))
                g_ptr_array_add(retry->inputs, input);
        }
    }
    return true;
}

static Value copy_of(GHashTable *copies, Value value) {
    Value copy = g_hash_table_lookup(copies, value);
    return copy ? copy : value;
}

static void copy_loop(const Retry *retry, Value function) {
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < retry->inputs->len; i++)
        g_hash_table_insert(copies, retry->inputs->pdata[i], LLVMGetParam(function, i));
    Block entry = LLVMAppendBasicBlockInContext(LLVMGetValueContext(function), function, "entry");
    g_autoptr(Builder) builder = ir_builder_at_end(entry);
    Block loop = ir_new_block(builder, "retry");
    Block done = ir_new_block(builder, "done");
    g_hash_table_insert(copies, LLVMBasicBlockAsValue(retry->block), LLVMBasicBlockAsValue(loop));
    g_hash_table_insert(copies, LLVMBasicBlockAsValue(retry->exit), LLVMBasicBlockAsValue(done));
    ir_continue_in(builder, loop);
    FOR_EACH_INSTRUCTION(instruction, retry->block) {
        g_autofree Value *inputs = g_new(Value, ir_input_count(instruction));
        for (unsigned i = 0; i < ir_input_count(instruction); i++)
            inputs[i] = copy_of(copies, LLVMGetOperand(instruction, i));
        g_hash_table_insert(copies, instruction,
                            LLVMIsAPHINode(instruction)
                                ? LLVMBuildPhi(builder, LLVMTypeOf(instruction), "")
                                : ir_copy(builder, instruction, inputs));
    }
    FOR_EACH_PHI(phi, retry->block) {
        for (unsigned i = 0; i < 2; i++)
            LLVMAddIncoming(copy_of(copies, phi),
                            &(Value){copy_of(copies, LLVMGetIncomingValue(phi, i))},
                            LLVMGetIncomingBlock(phi, i) == retry->block ? &loop : &entry, 1);
    }
    LLVMPositionBuilderAtEnd(builder, done);
    LLVMBuildRet(builder, copy_of(copies, retry->result));
}

static void outline(const Retry *retry) {
    Value branch = LLVMGetBasicBlockTerminator(retry->block);
    Value *inputs = (Value *)retry->inputs->pdata;
    unsigned count = retry->inputs->len;
    g_autofree Type *types = g_new(Type, count);
    for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(inputs[i]);
    Type result = LLVMTypeOf(retry->result ? retry->result : branch);
    Value function = LLVMAddFunction(ir_module(branch), "sorrel.retry",
                                     LLVMFunctionType(result, types, count, false));
    LLVMSetLinkage(function, LLVMInternalLinkage);
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline", 0);
    copy_loop(retry, function);

    g_autoptr(Builder) builder = ir_builder_before(branch);
    Value call = ir_call(builder, function, inputs, count);
    LLVMBuildBr(builder, retry->exit);
    LLVMInstructionEraseFromParent(branch);
    for (Value old; (old = LLVMGetFirstInstruction(retry->block)) != call;)
        ir_replace(old, old == retry->result ? call : LLVMGetPoison(LLVMTypeOf(old)));
}

/* Of the lanes that retry in step on one address, only one succeeds in each round. As a call, the
 * loop runs for one lane after the other, and each succeeds at once. */
void atomics_outline_retries(const Kernel *kernel) {
    if (kernel->subprogram) return;
    g_autoptr(GPtrArray) exchanges = ir_instructions_with(kernel->item, LLVMAtomicCmpXchg);
    for (unsigned i = 0; i < exchanges->len; i++) {
        g_autoptr(GPtrArray) inputs = g_ptr_array_new();
        Retry retry = {.inputs = inputs};
        if (find_retry(exchanges->pdata[i], &retry)) outline(&retry);
    }
}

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

/* Most minima and maxima change nothing, and a relaxed one is then only a load. */
static bool may_be_idle(Value atomic) {
    return changes_if(atomic) && LLVMGetOrdering(atomic) == LLVMAtomicOrderingMonotonic;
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
    Block idle =
        ir_begin_if(builder, LLVMBuildICmp(builder, compares ? LLVMIntEQ : changes_if(atomic),
                                           inputs[1], seen, ""));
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
