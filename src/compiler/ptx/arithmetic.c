/* Arithmetic that the GPU does otherwise than the CPU. */
#include "compiler/ptx/kernel.h"

#include <math.h>
#include <string.h>

static Value callee(LLVMModuleRef module, const char *name, Type type) {
    Value function = LLVMGetOrInsertFunction(module, name, strlen(name), type);
    LLVMSetFunctionCallConv(function, LLVMSPIRFUNCCallConv);
    return function;
}

static Value divide(Builder *builder, Value dividend, Value divisor) {
    double number =
        LLVMIsAConstantFP(divisor) ? LLVMConstRealGetDouble(divisor, &(LLVMBool){0}) : 0;
    if (isnormal((float)(1 / number)))
        return LLVMBuildFMul(builder, dividend, ir_real_like(divisor, 1 / number), "");
    Type real = LLVMTypeOf(divisor), type = LLVMFunctionType(real, (Type[]){real, real}, 2, false);
    return ir_call(builder, callee(ir_builder_module(builder), "__ptx_approximate_divide", type),
                   (Value[]){dividend, divisor}, 2);
}

static void loosen_division(Value division) {
    g_autoptr(Builder) builder = ir_builder_before(division);
    Value result = LLVMGetOperand(division, 0), divisor = LLVMGetOperand(division, 1);
    bool is_vector = ir_is(LLVMTypeOf(result), LLVMVectorTypeKind);
    for (unsigned i = 0; is_vector && i < LLVMGetVectorSize(LLVMTypeOf(result)); i++) {
        Value index = ir_i32(builder, i);
        Value element = divide(builder, LLVMBuildExtractElement(builder, result, index, ""),
                               LLVMBuildExtractElement(builder, divisor, index, ""));
        result = LLVMBuildInsertElement(builder, result, element, index, "");
    }
    ir_replace(division, is_vector ? result : divide(builder, result, divisor));
}

static void loosen_root(Value call, const char *parameters) {
    g_autofree char *name = g_strconcat("_Z11native_sqrt", parameters, NULL);
    LLVMSetOperand(call, ir_input_count(call),
                   callee(ir_module(call), name, LLVMGetCalledFunctionType(call)));
}

void arithmetic_loosen(LLVMModuleRef module) {
    static const char root[] = "_Z4sqrt";
    FOR_EACH_FUNCTION(function, module) {
        FOR_EACH_IN_FUNCTION(operation, function) {
            if (!ir_is(ir_element_type(LLVMTypeOf(operation)), LLVMFloatTypeKind)) continue;
            if (ir_opcode(operation) == LLVMFDiv)
                loosen_division(operation);
            else if (ir_calls_prefix(operation, root) &&
                     LLVMIsDeclaration(LLVMGetCalledValue(operation)))
                loosen_root(operation, ir_callee(operation) + strlen(root));
        }
    }
}

/* The code generator takes the index of an inbounds getelementptr for non-negative, and then moves
 * a constant out of a narrow sum even though that may wrap. It does not look through a freeze. */
void arithmetic_protect_wrapping(Value function) {
    FOR_EACH_IN_FUNCTION(extension, function) {
        if (ir_opcode(extension) != LLVMSExt) continue;
        Value narrow = LLVMGetOperand(extension, 0);
        if (ir_opcode(narrow) != LLVMTrunc && (ir_opcode(narrow) != LLVMAdd || LLVMGetNSW(narrow)))
            continue;
        g_autoptr(Builder) builder = ir_builder_before(extension);
        LLVMSetOperand(extension, 0, LLVMBuildFreeze(builder, narrow, ""));
    }
}
