/* A few plain instructions are simply repeated on vectors, which keeps programs small and their
 * vectors whole. Anything else is called once for each element. */
#include "compiler/builtins/elementwise.h"

#include "compiler/shim.h"

#include <string.h>

/* A longer function holds fewer values at once if it runs for one element after the other. */
enum { MAX_REPEATED_INSTRUCTIONS = 24 };

static Type result_of(Value function) {
    return LLVMGetReturnType(LLVMGlobalGetValueType(function));
}

void elementwise_declare_scalar(Value vector, const char *scalar_name) {
    unsigned count = LLVMCountParams(vector);
    g_autofree Type *parameters = g_new(Type, count);
    for (unsigned i = 0; i < count; i++)
        parameters[i] = ir_element_type(LLVMTypeOf(LLVMGetParam(vector, i)));
    LLVMGetOrInsertFunction(
        LLVMGetGlobalParent(vector), scalar_name, strlen(scalar_name),
        LLVMFunctionType(ir_element_type(result_of(vector)), parameters, count, false));
}

static bool is_number(Value value) {
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(value));
    return kind == LLVMIntegerTypeKind || kind == LLVMHalfTypeKind || kind == LLVMFloatTypeKind ||
           kind == LLVMDoubleTypeKind;
}

static unsigned intrinsic_of(Value instruction) {
    return LLVMIsACallInst(instruction) ? LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)) : 0;
}

static bool calls_function(Value instruction) {
    return LLVMIsACallInst(instruction) && !intrinsic_of(instruction);
}

static bool can_be_repeated(Value function, unsigned *size) {
    if (!LLVMIsAFunction(function) || LLVMCountBasicBlocks(function) != 1) return false;
    FOR_EACH_IN_FUNCTION(instruction, function) {
        for (unsigned i = 0; i < ir_input_count(instruction); i++)
            if (!is_number(LLVMGetOperand(instruction, i))) return false;
        if (ir_opcode(instruction) == LLVMRet) break;
        if (!is_number(instruction) || ++*size > MAX_REPEATED_INSTRUCTIONS) return false;
        unsigned intrinsic = intrinsic_of(instruction);
        if (intrinsic && !shim_intrinsic_is_elementwise(intrinsic)) return false;
        if (calls_function(instruction) && !can_be_repeated(LLVMGetCalledValue(instruction), size))
            return false;
    }
    return true;
}

static Value as_vector(Builder *builder, Value value, unsigned width) {
    return ir_is(LLVMTypeOf(value), LLVMVectorTypeKind) ? value : ir_splat(builder, value, width);
}

static Value repeat(Builder *builder, Value function, const Value *arguments, unsigned width) {
    g_autoptr(GHashTable) vectors = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        g_hash_table_insert(vectors, LLVMGetParam(function, i), arguments[i]);
    for (Value instruction = ir_first_instruction(function);;
         instruction = LLVMGetNextInstruction(instruction)) {
        unsigned count = ir_input_count(instruction);
        unsigned intrinsic = intrinsic_of(instruction);
        g_autofree Value *inputs = g_new0(Value, count + 1);
        for (unsigned i = 0; i < count; i++) {
            inputs[i] = LLVMGetOperand(instruction, i);
            if (!LLVMIsConstant(inputs[i])) inputs[i] = g_hash_table_lookup(vectors, inputs[i]);
            if (!shim_intrinsic_operand_is_scalar(intrinsic, i))
                inputs[i] = as_vector(builder, inputs[i], width);
        }
        if (ir_opcode(instruction) == LLVMRet) return inputs[0];
        g_hash_table_insert(vectors, instruction,
                            calls_function(instruction)
                                ? repeat(builder, LLVMGetCalledValue(instruction), inputs, width)
                                : ir_copy_as(builder, instruction, inputs,
                                             LLVMVectorType(LLVMTypeOf(instruction), width)));
    }
}

/* The size of what the last parameter points to, which is an int, half, float or double. */
static unsigned pointee_size(const char *scalar_name) {
    return g_str_has_suffix(scalar_name, "d") ? 8 : g_str_has_suffix(scalar_name, "Dh") ? 2 : 4;
}

static Value element_of(Builder *builder, Value argument, Value index, const char *scalar_name) {
    Type type = LLVMTypeOf(argument);
    if (ir_is(type, LLVMVectorTypeKind))
        return LLVMBuildExtractElement(builder, argument, index, "");
    if (!ir_is(type, LLVMPointerTypeKind)) return argument;
    return LLVMBuildInBoundsGEP2(builder, ir_int_type(builder, 8 * pointee_size(scalar_name)),
                                 argument, &index, 1, "");
}

static Value call_for_each_element(Builder *builder, Value vector, const char *scalar_name) {
    Value scalar = LLVMGetNamedFunction(LLVMGetGlobalParent(vector), scalar_name);
    unsigned count = LLVMCountParams(vector);
    g_autofree Value *arguments = g_new(Value, count);
    Value result = LLVMGetPoison(result_of(vector));
    for (unsigned element = 0; element < LLVMGetVectorSize(LLVMTypeOf(result)); element++) {
        Value index = ir_i32(builder, element);
        for (unsigned i = 0; i < count; i++)
            arguments[i] = element_of(builder, LLVMGetParam(vector, i), index, scalar_name);
        Value call = ir_call(builder, scalar, arguments, count);
        LLVMSetInstructionCallConv(call, LLVMSPIRFUNCCallConv);
        result = LLVMBuildInsertElement(builder, result, call, index, "");
    }
    return result;
}

void elementwise_define(Value vector, const char *scalar_name) {
    if (!ir_is(result_of(vector), LLVMVectorTypeKind)) return;
    Value scalar = LLVMGetNamedFunction(LLVMGetGlobalParent(vector), scalar_name);
    g_autoptr(Builder) builder =
        ir_builder_at_end(LLVMAppendBasicBlockInContext(LLVMGetValueContext(vector), vector, ""));
    g_autofree Value *arguments = g_new(Value, LLVMCountParams(vector));
    LLVMGetParams(vector, arguments);
    LLVMBuildRet(builder,
                 can_be_repeated(scalar, &(unsigned){0})
                     ? repeat(builder, scalar, arguments, LLVMGetVectorSize(result_of(vector)))
                     : call_for_each_element(builder, vector, scalar_name));
    LLVMSetFunctionCallConv(vector, LLVMSPIRFUNCCallConv);
}
