/* The builders of ir.h. */
#include "compiler/ir/ir.h"
#include "compiler/shim.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

Builder *ir_builder_before(Value instruction) {
    Builder *builder = LLVMCreateBuilderInContext(LLVMGetValueContext(instruction));
    LLVMPositionBuilderBefore(builder, instruction);
    LLVMSetCurrentDebugLocation2(builder, LLVMInstructionGetDebugLoc(instruction));
    return builder;
}

Builder *ir_builder_at_end(Block block) {
    Builder *builder =
        LLVMCreateBuilderInContext(LLVMGetValueContext(LLVMBasicBlockAsValue(block)));
    LLVMPositionBuilderAtEnd(builder, block);
    return builder;
}

static Value function_of(Builder *builder) {
    return LLVMGetBasicBlockParent(LLVMGetInsertBlock(builder));
}

LLVMModuleRef ir_builder_module(Builder *builder) {
    return LLVMGetGlobalParent(function_of(builder));
}

Type ir_int_type(Builder *builder, unsigned bits) {
    return LLVMIntTypeInContext(LLVMGetBuilderContext(builder), bits);
}

Type ir_pointer_type(Builder *builder, unsigned space) {
    return LLVMPointerTypeInContext(LLVMGetBuilderContext(builder), space);
}

static Value repeated_like(Value element, Value like) {
    Type type = LLVMTypeOf(like);
    if (!ir_is(type, LLVMVectorTypeKind)) return element;
    unsigned lanes = LLVMGetVectorSize(type);
    g_autofree Value *elements = g_new(Value, lanes);
    for (unsigned lane = 0; lane < lanes; lane++) elements[lane] = element;
    return LLVMConstVector(elements, lanes);
}

Value ir_int_like(Value like, int64_t number) {
    Type type = ir_element_type(LLVMTypeOf(like));
    unsigned bits = LLVMGetIntTypeWidth(type);
    uint64_t kept = bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
    return repeated_like(LLVMConstInt(type, number & kept, bits >= 64), like);
}

Value ir_real_like(Value like, double number) {
    return repeated_like(LLVMConstReal(ir_element_type(LLVMTypeOf(like)), number), like);
}

Value ir_i32(Builder *builder, int64_t number) {
    return LLVMConstInt(ir_int_type(builder, 32), (uint32_t)number, false);
}

Value ir_i64(Builder *builder, int64_t number) {
    return LLVMConstInt(ir_int_type(builder, 64), number, true);
}

Block ir_new_block(Builder *builder, const char *name) {
    return LLVMAppendBasicBlockInContext(LLVMGetBuilderContext(builder), function_of(builder),
                                         name);
}

Value ir_variable(Builder *builder, Type type) {
    Block entry = LLVMGetFirstBasicBlock(function_of(builder));
    g_autoptr(Builder) at_entry = ir_builder_at_end(entry);
    LLVMPositionBuilder(at_entry, entry, LLVMGetFirstInstruction(entry));
    return LLVMBuildAlloca(at_entry, type, "");
}

Value ir_read(Builder *builder, Value variable) {
    return LLVMBuildLoad2(builder, LLVMGetAllocatedType(variable), variable, "");
}

Value ir_add_constant(LLVMModuleRef module, Value contents) {
    Value global = LLVMAddGlobalInAddressSpace(module, LLVMTypeOf(contents), "", SPACE_CONSTANT);
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    return global;
}

Value ir_byte_offset(Builder *builder, Value pointer, Value bytes) {
    return LLVMBuildGEP2(builder, ir_int_type(builder, 8), pointer, &bytes, 1, "");
}

Value ir_shuffle(Builder *builder, Value first, Value second, const int *indices, unsigned count) {
    g_autofree Value *mask = g_new(Value, count);
    for (unsigned i = 0; i < count; i++)
        mask[i] =
            indices[i] < 0 ? LLVMGetPoison(ir_int_type(builder, 32)) : ir_i32(builder, indices[i]);
    return LLVMBuildShuffleVector(builder, first,
                                  second ? second : LLVMGetPoison(LLVMTypeOf(first)),
                                  LLVMConstVector(mask, count), "");
}

Value ir_splat(Builder *builder, Value scalar, unsigned lanes) {
    Value empty = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), lanes));
    Value first = LLVMBuildInsertElement(builder, empty, scalar, ir_i64(builder, 0), "");
    Value zeros = LLVMConstNull(LLVMVectorType(ir_int_type(builder, 32), lanes));
    return LLVMBuildShuffleVector(builder, first, empty, zeros, "");
}

static int *run_of_indices(unsigned first, unsigned count, unsigned limit) {
    int *indices = g_new(int, count);
    for (unsigned i = 0; i < count; i++) indices[i] = first + i < limit ? (int)(first + i) : -1;
    return indices;
}

Value ir_slice(Builder *builder, Value vector, unsigned first, unsigned count) {
    unsigned size = LLVMGetVectorSize(LLVMTypeOf(vector));
    if (first == 0 && count == size) return vector;
    g_autofree int *indices = run_of_indices(first, count, size);
    return ir_shuffle(builder, vector, NULL, indices, count);
}

Value ir_concatenate(Builder *builder, const Value *vectors, unsigned count) {
    if (count == 1) return vectors[0];
    Value low = ir_concatenate(builder, vectors, count / 2);
    Value high = ir_concatenate(builder, vectors + count / 2, count / 2);
    unsigned size = 2 * LLVMGetVectorSize(LLVMTypeOf(low));
    g_autofree int *indices = run_of_indices(0, size, size);
    return ir_shuffle(builder, low, high, indices, size);
}

Value ir_call(Builder *builder, Value function, Value *arguments, unsigned count) {
    Value call =
        LLVMBuildCall2(builder, LLVMGlobalGetValueType(function), function, arguments, count, "");
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
    return call;
}

Type ir_procedure_type(const Value *arguments, unsigned count) {
    g_autofree Type *types = g_new(Type, count);
    for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(arguments[i]);
    return LLVMFunctionType(LLVMVoidTypeInContext(LLVMGetValueContext(arguments[0])), types, count,
                            false);
}

Value ir_call_declared(Builder *builder, const char *name, Value *arguments, unsigned count) {
    Value function = LLVMGetOrInsertFunction(ir_builder_module(builder), name, strlen(name),
                                             ir_procedure_type(arguments, count));
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
    return ir_call(builder, function, arguments, count);
}

Value ir_intrinsic(Builder *builder, const char *name, Type result, Value *arguments,
                   unsigned count) {
    return shim_call_intrinsic(builder, LLVMLookupIntrinsicID(name, strlen(name)), result,
                               arguments, count);
}

Value ir_copy(Builder *builder, Value instruction, const Value *inputs) {
    Value copy = LLVMInstructionClone(instruction);
    for (unsigned i = 0; i < ir_input_count(instruction); i++) LLVMSetOperand(copy, i, inputs[i]);
    LLVMInsertIntoBuilder(builder, copy);
    return copy;
}

Value ir_mapped(GHashTable *copies, Value value) {
    Value copy = g_hash_table_lookup(copies, value);
    return copy ? copy : value;
}

Value ir_copy_mapped(Builder *builder, Value instruction, GHashTable *copies) {
    g_autofree Value *inputs = g_new(Value, ir_input_count(instruction));
    for (unsigned i = 0; i < ir_input_count(instruction); i++)
        inputs[i] = ir_mapped(copies, LLVMGetOperand(instruction, i));
    return ir_copy(builder, instruction, inputs);
}

Value ir_copy_as(Builder *builder, Value instruction, Value *inputs, Type type) {
    if (LLVMIsAIntrinsicInst(instruction))
        return shim_call_intrinsic(builder, LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)),
                                   type, inputs, ir_input_count(instruction));
    Value copy = ir_copy(builder, instruction, inputs);
    shim_set_type(copy, type);
    shim_drop_poison_flags(copy);
    return copy;
}

CountedLoop ir_begin_loop(Builder *builder, Value first, Value end, Value step) {
    Block before = LLVMGetInsertBlock(builder);
    CountedLoop loop = {.step = step, .head = ir_new_block(builder, "loop")};
    ir_continue_in(builder, loop.head);
    loop.index = LLVMBuildPhi(builder, LLVMTypeOf(first), "");
    LLVMAddIncoming(loop.index, &first, &before, 1);
    loop.exit = ir_begin_if(builder, LLVMBuildICmp(builder, LLVMIntULT, loop.index, end, ""));
    return loop;
}

void ir_end_loop(Builder *builder, CountedLoop loop) {
    Value next = LLVMBuildNUWAdd(builder, loop.index, loop.step, "");
    Block latch = LLVMGetInsertBlock(builder);
    LLVMAddIncoming(loop.index, &next, &latch, 1);
    LLVMBuildBr(builder, loop.head);
    LLVMPositionBuilderAtEnd(builder, loop.exit);
}

Block ir_begin_if(Builder *builder, Value condition) {
    Block taken = ir_new_block(builder, "then");
    Block other = ir_new_block(builder, "else");
    LLVMBuildCondBr(builder, condition, taken, other);
    LLVMPositionBuilderAtEnd(builder, taken);
    return other;
}

void ir_continue_in(Builder *builder, Block block) {
    LLVMBuildBr(builder, block);
    LLVMPositionBuilderAtEnd(builder, block);
}

Block ir_begin_likely(Builder *builder, Value condition) {
    Block test = LLVMGetInsertBlock(builder);
    Block other = ir_begin_if(builder, condition);
    ir_mark_unlikely_false(LLVMGetBasicBlockTerminator(test));
    return other;
}

Fork ir_begin_fork(Builder *builder, Value condition) {
    return (Fork){.rare = ir_begin_likely(builder, condition)};
}

void ir_fork_rarely(Builder *builder, Fork *fork) {
    fork->usual_end = LLVMGetInsertBlock(builder);
    LLVMPositionBuilderAtEnd(builder, fork->rare);
}

void ir_end_fork(Builder *builder, Fork *fork) {
    fork->rare_end = LLVMGetInsertBlock(builder);
    Block done = ir_new_block(builder, "joined");
    LLVMBuildBr(builder, done);
    LLVMPositionBuilderAtEnd(builder, fork->usual_end);
    ir_continue_in(builder, done);
}

/* By way of a variable, which SROA splits if it holds several vectors. */
Value ir_fork_result(Builder *builder, const Fork *fork, Value usual, Value rare) {
    Value variable = ir_variable(builder, LLVMTypeOf(usual));
    g_autoptr(Builder) side = ir_builder_before(LLVMGetBasicBlockTerminator(fork->usual_end));
    LLVMBuildStore(side, usual, variable);
    LLVMPositionBuilderBefore(side, LLVMGetBasicBlockTerminator(fork->rare_end));
    LLVMBuildStore(side, rare, variable);
    return ir_read(builder, variable);
}

unsigned ir_scope(Value any, const char *name) {
    return LLVMGetSyncScopeID(LLVMGetValueContext(any), name, strlen(name));
}

Value ir_load_invariant(Builder *builder, Type type, Value address, unsigned alignment) {
    Value load = LLVMBuildLoad2(builder, type, address, "");
    LLVMSetAlignment(load, alignment);
    ir_set_metadata(load, "invariant.load",
                    LLVMMDNodeInContext2(LLVMGetBuilderContext(builder), NULL, 0));
    return load;
}
