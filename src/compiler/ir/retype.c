#include "compiler/ir/retype.h"

#include "compiler/shim.h"

Value ir_copy_as(Builder *builder, Value instruction, Value *inputs, Type type) {
    if (LLVMIsAIntrinsicInst(instruction))
        return shim_call_intrinsic(builder, LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)),
                                   type, inputs, ir_input_count(instruction));
    Value copy = ir_copy(builder, instruction, inputs);
    shim_set_type(copy, type);
    shim_drop_poison_flags(copy);
    return copy;
}
