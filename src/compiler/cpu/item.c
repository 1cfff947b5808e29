/* The item function's frame: its parameters, and its call of the kernel with the arguments. */
#include "compiler/cpu/kernel.h"

#include <string.h>

#include "abi/launch.h"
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
        LLVMSetValueName2(LLVMGetParam(function, i), names[i], strlen(names[i]));
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
    LLVMAppendBasicBlockInContext(context, function, "entry");
    return function;
}

static Value load_invariant(Builder *builder, Type type, Value address, unsigned alignment) {
    Value load = LLVMBuildLoad2(builder, type, address, "");
    LLVMSetAlignment(load, alignment);
    ir_set_metadata(load, "invariant.load",
                    LLVMMDNodeInContext2(LLVMGetBuilderContext(builder), NULL, 0));
    return load;
}

Value item_launch_field(Builder *builder, Value launch, size_t offset, Type type) {
    return load_invariant(builder, type, ir_byte_offset(builder, launch, ir_i64(builder, offset)),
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

/* Calls a function that has no body and no effect, for a later pass to replace. */
static Value call_placeholder(Builder *builder, const char *name, bool shared, Type result,
                              Value operand) {
    LLVMModuleRef module = ir_builder_module(builder);
    Value function = shared ? LLVMGetNamedFunction(module, name) : NULL;
    Type operand_type = LLVMTypeOf(operand);
    if (!function)
        function = LLVMAddFunction(module, name, LLVMFunctionType(result, &operand_type, 1, false));
    ir_mark_pure(function);
    return ir_call(builder, function, &operand, 1);
}

/* The block is aligned to 8 bytes only, so a structure is copied before the kernel sees it. */
static Value copy_structure(Builder *builder, Value address, Value kernel_function,
                            unsigned index) {
    unsigned kind = LLVMGetEnumAttributeKindForName("byval", strlen("byval"));
    LLVMAttributeRef by_value = LLVMGetEnumAttributeAtIndex(kernel_function, index + 1, kind);
    if (!by_value) return NULL;
    Type type = LLVMGetTypeAttributeValue(by_value);
    Value copy = ir_variable(builder, type);
    LLVMSetAlignment(copy, MEMORY_ALIGNMENT);
    LLVMBuildMemCpy(builder, copy, MEMORY_ALIGNMENT, address, ARGUMENT_ALIGNMENT,
                    ir_i64(builder, ir_size(ir_builder_module(builder), type)));
    return copy;
}

static Value read_argument(Builder *builder, const Kernel *kernel, Value function, unsigned index) {
    const KernelArgument *argument = &kernel->info->arguments[index];
    Type type = LLVMTypeOf(LLVMGetParam(function, index));
    Value address = ir_byte_offset(builder, LLVMGetParam(kernel->item, PARAMETER_ARGUMENTS),
                                   ir_i64(builder, argument->offset));
    switch (argument->kind) {
    case ARGUMENT_IMAGE:
        return call_placeholder(builder, HANDLE_FROM_POINTER, false, type, address);
    case ARGUMENT_SAMPLER: {
        Value bits = load_invariant(builder, ir_int_type(builder, 32), address, ARGUMENT_ALIGNMENT);
        Value pointer = LLVMBuildIntToPtr(builder, bits, LLVMTypeOf(address), "");
        return call_placeholder(builder, HANDLE_FROM_POINTER, false, type, pointer);
    }
    case ARGUMENT_LOCAL:
        return call_placeholder(
            builder, LOCAL_ARGUMENT_ADDRESS, true, type,
            load_invariant(builder, ir_int_type(builder, 64), address, ARGUMENT_ALIGNMENT));
    default: {
        Value copy = copy_structure(builder, address, function, index);
        return copy ? copy : load_invariant(builder, type, address, ARGUMENT_ALIGNMENT);
    }
    }
}

void item_wrap_kernel(Kernel *kernel) {
    Value function = LLVMGetNamedFunction(kernel->module, kernel->info->name);
    kernel->item = item_function_new(kernel->module, "sorrel.item",
                                     LLVMVoidTypeInContext(LLVMGetModuleContext(kernel->module)));
    /* With these LLVM may read either block early. Parameters count from 1 here. */
    ir_add_attribute(kernel->item, PARAMETER_LAUNCH + 1, "dereferenceable", sizeof(LaunchBlock));
    if (kernel->info->argument_block_size)
        ir_add_attribute(kernel->item, PARAMETER_ARGUMENTS + 1, "dereferenceable",
                         kernel->info->argument_block_size);
    ir_add_attribute(kernel->item, PARAMETER_LAUNCH + 1, "align", _Alignof(LaunchBlock));
    ir_add_attribute(kernel->item, PARAMETER_ARGUMENTS + 1, "align", ARGUMENT_ALIGNMENT);

    g_autoptr(Builder) builder = ir_builder_at_end(LLVMGetFirstBasicBlock(kernel->item));
    unsigned count = kernel->info->argument_count;
    g_autofree Value *arguments = g_new(Value, count);
    for (unsigned i = 0; i < count; i++) {
        arguments[i] = read_argument(builder, kernel, function, i);
        ir_remove_attribute(function, i + 1, "byval");
    }
    ir_call(builder, function, arguments, count);
    LLVMBuildRetVoid(builder);
}
