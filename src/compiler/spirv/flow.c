/* Functions, blocks and branches. */
#include "compiler/spirv/reader.h"

static Block block_of(Translation *t, uint32_t id) {
    Instruction *label = spirv_definition(t, id);
    if (label->opcode != SpvOpLabel) spirv_fail(t, "%%%u is not a label", id);
    if (!label->value)
        label->value =
            LLVMBasicBlockAsValue(LLVMAppendBasicBlockInContext(t->context, t->function, ""));
    return LLVMValueAsBasicBlock(label->value);
}

static Value begin_function(Translation *t, Instruction *in) {
    t->function = spirv_declare(t, in);
    t->prologue = NULL;
    t->label = NULL;
    return t->function;
}

static Value parameter(Translation *t G_GNUC_UNUSED, Instruction *in) { return in->value; }

static Value label(Translation *t, Instruction *in) {
    if (!t->prologue) {
        if (!LLVMIsDeclaration(t->function)) spirv_fail(t, "its function's name is defined twice");
        t->prologue = LLVMAppendBasicBlockInContext(t->context, t->function, "");
    }
    t->label = in;
    Block block = block_of(t, in->id);
    LLVMMoveBasicBlockAfter(block, LLVMGetLastBasicBlock(t->function));
    LLVMPositionBuilderAtEnd(t->builder, block);
    return in->value;
}

static Value phi(Translation *t, Instruction *in) {
    g_ptr_array_add(t->phis, in);
    return LLVMBuildPhi(t->builder, result_type(t, in), "");
}

/* SPIR-V has an input for each predecessor, and LLVM one for each edge. */
static void complete_phi(Translation *t, const Instruction *in) {
    t->current = in;
    for (unsigned i = 0; i + 1 < in->count; i += 2) {
        Value value = operand(t, in, i);
        Block from = spirv_definition(t, in->operands[i + 1])->exit;
        if (!from) spirv_fail(t, "%%%u is not a predecessor", in->operands[i + 1]);
        Value branch = LLVMGetBasicBlockTerminator(from);
        for (unsigned edge = 0; edge < LLVMGetNumSuccessors(branch); edge++)
            if (LLVMGetSuccessor(branch, edge) == LLVMGetInstructionParent(in->value))
                LLVMAddIncoming(in->value, &value, &from, 1);
    }
}

static Value end_function(Translation *t, Instruction *in G_GNUC_UNUSED) {
    if (!t->prologue) return NULL;
    for (unsigned i = 0; i < t->phis->len; i++) complete_phi(t, t->phis->pdata[i]);
    g_ptr_array_set_size(t->phis, 0);
    LLVMPositionBuilderAtEnd(t->builder, t->prologue);
    LLVMBuildBr(t->builder, LLVMGetNextBasicBlock(t->prologue));
    return NULL;
}

static void build_switch(Translation *t, const Instruction *in) {
    Value selector = operand(t, in, 0);
    Type type = LLVMTypeOf(selector);
    unsigned words = LLVMGetIntTypeWidth(type) > 32 ? 2 : 1;
    Value choice =
        LLVMBuildSwitch(t->builder, selector, block_of(t, in->operands[1]), in->count / 2);
    for (unsigned i = 2; i < in->count; i += words + 1)
        LLVMAddCase(choice,
                    LLVMConstTruncOrBitCast(
                        ir_i64(t->builder, spirv_literal(&in->operands[i], words)), type),
                    block_of(t, in->operands[i + words]));
}

static Value terminate(Translation *t, Instruction *in) {
    Builder *builder = t->builder;
    t->label->exit = LLVMGetInsertBlock(builder);
    switch (in->opcode) {
    case SpvOpBranch: LLVMBuildBr(builder, block_of(t, in->operands[0])); break;
    case SpvOpBranchConditional:
        LLVMBuildCondBr(builder, operand(t, in, 0), block_of(t, in->operands[1]),
                        block_of(t, in->operands[2]));
        break;
    case SpvOpSwitch: build_switch(t, in); break;
    case SpvOpReturn: LLVMBuildRetVoid(builder); break;
    case SpvOpReturnValue: LLVMBuildRet(builder, operand(t, in, 0)); break;
    default: LLVMBuildUnreachable(builder);
    }
    return NULL;
}

static Value call(Translation *t, Instruction *in) {
    Value *arguments = POOL_NEW(t->pool, Value, in->count);
    for (unsigned i = 1; i < in->count; i++) arguments[i - 1] = operand(t, in, i);
    return ir_call(t->builder, spirv_declare(t, spirv_definition(t, in->operands[0])), arguments,
                   in->count - 1);
}

const Rule spirv_flow_rules[] = {
    {SpvOpFunction, begin_function},
    {SpvOpFunctionParameter, parameter},
    {SpvOpFunctionEnd, end_function},
    {SpvOpFunctionCall, call},
    {SpvOpLabel, label},
    {SpvOpPhi, phi},
    {SpvOpBranch, terminate},
    {SpvOpBranchConditional, terminate},
    {SpvOpSwitch, terminate},
    {SpvOpReturn, terminate},
    {SpvOpReturnValue, terminate},
    {SpvOpUnreachable, terminate},
    {0},
};
