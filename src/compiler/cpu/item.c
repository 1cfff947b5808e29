/* The item function's frame: its parameters, and its call of the kernel with the arguments. */
#include "abi/launch.h"
#include "compiler/cpu/kernel.h"
#include "compiler/ir/address.h"

static Type parameter_type(LLVMContextRef context, Parameter parameter) {
    if (parameter >= PARAMETER_SIZE) return LLVMInt32TypeInContext(context);
    if (parameter >= PARAMETER_GROUP) return LLVMInt64TypeInContext(context);
    bool is_local =
        parameter == PARAMETER_LOCAL_ARGUMENTS || parameter == PARAMETER_LOCAL_VARIABLES;
    return LLVMPointerTypeInContext(context, is_local                           ? SPACE_LOCAL
                                             : parameter == PARAMETER_ARGUMENTS ? SPACE_CONSTANT
                                                                                : SPACE_PRIVATE);
}

Value item_function_new(LLVMModuleRef module, const char *name, Type result) {
    static const char *const names[PARAMETER_COUNT] = {"launch",
                                                       "arguments",
                                                       "local_arguments",
                                                       "local_variables",
                                                       "item_memory",
                                                       "item_end",
                                                       "before",
                                                       "after",
                                                       "group_x",
                                                       "group_y",
                                                       "group_z",
                                                       "size_x",
                                                       "size_y",
                                                       "size_z",
                                                       "x",
                                                       "y",
                                                       "z",
                                                       "item",
                                                       "item_pitch",
                                                       "item_count",
                                                       "active"};
    LLVMContextRef context = LLVMGetModuleContext(module);
    Type types[PARAMETER_COUNT];
    for (Parameter i = 0; i < PARAMETER_COUNT; i++) types[i] = parameter_type(context, i);
    Value function =
        LLVMAddFunction(module, name, LLVMFunctionType(result, types, PARAMETER_COUNT, false));
    for (Parameter i = 0; i < PARAMETER_COUNT; i++)
        ir_set_name(LLVMGetParam(function, i), names[i]);
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
    LLVMAppendBasicBlockInContext(context, function, "entry");
    return function;
}

Value item_launch_field(Builder *builder, Value launch, size_t offset, Type type) {
    return ir_load_invariant(builder, type,
                             ir_byte_offset(builder, launch, ir_i64(builder, offset)),
                             _Alignof(LaunchBlock));
}

bool item_load_is_invariant(Value load) {
    if (ir_opcode(load) != LLVMLoad) return false;
    Value function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(load));
    LinearAddress address = address_linearise(ir_address(load));
    return address.term_count == 0 &&
           (address.root == LLVMGetParam(function, PARAMETER_LAUNCH) ||
            address.root == LLVMGetParam(function, PARAMETER_ARGUMENTS) ||
            address.root == LLVMGetParam(function, PARAMETER_SHARED_BEFORE));
}

uint64_t item_memory_reserve(Kernel *kernel, uint64_t bytes) {
    uint64_t reservation = kernel->item_bytes;
    kernel->item_bytes += bytes;
    return reservation;
}

Value item_memory_array(Builder *builder, Value function, uint64_t reservation) {
    Value count = LLVMBuildZExt(builder, LLVMGetParam(function, PARAMETER_ITEM_COUNT),
                                ir_int_type(builder, 64), "");
    return ir_byte_offset(builder, LLVMGetParam(function, PARAMETER_ITEM_MEMORY),
                          LLVMBuildMul(builder, count, ir_i64(builder, reservation), ""));
}

void item_wrap_kernel(Kernel *kernel) {
    kernel->item = item_function_new(kernel->module, "sorrel.item",
                                     LLVMVoidTypeInContext(LLVMGetModuleContext(kernel->module)));
    /* With these LLVM may read either block early. Parameters count from 1 here. */
    ir_add_attribute(kernel->item, PARAMETER_LAUNCH + 1, "dereferenceable", sizeof(LaunchBlock));
    if (kernel->info->argument_block_size)
        ir_add_attribute(kernel->item, PARAMETER_ARGUMENTS + 1, "dereferenceable",
                         kernel->info->argument_block_size);
    ir_add_attribute(kernel->item, PARAMETER_LAUNCH + 1, "align", _Alignof(LaunchBlock));
    ir_add_attribute(kernel->item, PARAMETER_ARGUMENTS + 1, "align", ARGUMENT_ALIGNMENT);

    lower_kernel_call(kernel->item, LLVMGetParam(kernel->item, PARAMETER_ARGUMENTS), kernel->info);
}
