/* Of the lanes that retry in step on one address, only one succeeds in each round. As a call, the
 * loop runs for one lane after the other, and each succeeds at once. */
#include "compiler/cpu/prepare/prepare.h"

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

        g_hash_table_insert(copies, instruction,
                            LLVMIsAPHINode(instruction)
                                ? LLVMBuildPhi(builder, LLVMTypeOf(instruction), "")
                                : ir_copy_mapped(builder, instruction, copies));
    }
    FOR_EACH_PHI(phi, retry->block) {
        for (unsigned i = 0; i < 2; i++)
            LLVMAddIncoming(ir_mapped(copies, phi),
                            &(Value){ir_mapped(copies, LLVMGetIncomingValue(phi, i))},
                            LLVMGetIncomingBlock(phi, i) == retry->block ? &loop : &entry, 1);
    }
    LLVMPositionBuilderAtEnd(builder, done);
    LLVMBuildRet(builder, ir_mapped(copies, retry->result));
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
    ir_mark_for_inlining(function);
    copy_loop(retry, function);

    g_autoptr(Builder) builder = ir_builder_before(branch);
    Value call = ir_call(builder, function, inputs, count);
    LLVMBuildBr(builder, retry->exit);
    LLVMInstructionEraseFromParent(branch);
    for (Value old; (old = LLVMGetFirstInstruction(retry->block)) != call;)
        ir_replace(old, old == retry->result ? call : LLVMGetPoison(LLVMTypeOf(old)));
}

void retries_outline(const Kernel *kernel) {
    if (kernel->subprogram) return;
    g_autoptr(GPtrArray) exchanges = ir_instructions_with(kernel->item, LLVMAtomicCmpXchg);
    for (unsigned i = 0; i < exchanges->len; i++) {
        g_autoptr(GPtrArray) inputs = g_ptr_array_new();
        Retry retry = {.inputs = inputs};
        if (find_retry(exchanges->pdata[i], &retry)) outline(&retry);
    }
}
