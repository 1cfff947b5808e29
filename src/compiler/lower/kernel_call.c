#include "abi/launch.h"
#include "compiler/ir/address.h"
#include "compiler/lower/lower.h"

#include <string.h>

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
static Value copy_structure(Builder *builder, Value address, Type type) {
    Value copy = ir_variable(builder, type);
    LLVMSetAlignment(copy, MEMORY_ALIGNMENT);
    LLVMBuildMemCpy(builder, copy, MEMORY_ALIGNMENT, address, ARGUMENT_ALIGNMENT,
                    ir_i64(builder, ir_size(ir_builder_module(builder), type)));
    return copy;
}

static Value read_argument(Builder *builder, Value block, const KernelArgument *argument,
                           Value function, unsigned index) {
    Type type = LLVMTypeOf(LLVMGetParam(function, index));
    Value address = ir_byte_offset(builder, block, ir_i64(builder, argument->offset));
    Type handle = ir_pointer_type(builder, SPACE_CONSTANT);
    switch (argument->kind) {
    case ARGUMENT_IMAGE:
        address = LLVMBuildPointerCast(builder, address, handle, "");
        return call_placeholder(builder, HANDLE_FROM_POINTER, false, type, address);
    case ARGUMENT_SAMPLER: {
        Value bits =
            ir_load_invariant(builder, ir_int_type(builder, 32), address, ARGUMENT_ALIGNMENT);
        Value pointer = LLVMBuildIntToPtr(builder, bits, handle, "");
        return call_placeholder(builder, HANDLE_FROM_POINTER, false, type, pointer);
    }
    case ARGUMENT_LOCAL:
        return call_placeholder(
            builder, LOCAL_ARGUMENT_ADDRESS, true, type,
            ir_load_invariant(builder, ir_int_type(builder, 64), address, ARGUMENT_ALIGNMENT));
    default: {
        Type structure = ir_by_value_type(function, index);
        return structure ? copy_structure(builder, address, structure)
                         : ir_load_invariant(builder, type, address, ARGUMENT_ALIGNMENT);
    }
    }
}

void lower_kernel_call(Value root, Value block, const KernelInfo *kernel) {
    Value function = LLVMGetNamedFunction(LLVMGetGlobalParent(root), kernel->name);
    g_autoptr(Builder) builder = ir_builder_at_end(LLVMGetFirstBasicBlock(root));
    g_autofree Value *arguments = g_new(Value, kernel->argument_count);
    for (unsigned i = 0; i < kernel->argument_count; i++) {
        arguments[i] = read_argument(builder, block, &kernel->arguments[i], function, i);
        ir_remove_attribute(function, i + 1, "byval");
    }
    ir_call(builder, function, arguments, kernel->argument_count);
    LLVMBuildRetVoid(builder);
}

KernelArgument *argument_behind(Value origin, Value arguments, const KernelInfo *kernel) {
    int64_t offset;
    if (ir_opcode(origin) != LLVMLoad ||
        !address_is_offset_from(ir_address(origin), arguments, &offset))
        return NULL;
    for (unsigned i = 0; i < kernel->argument_count; i++) {
        KernelArgument *argument = &kernel->arguments[i];
        if (argument->offset == offset && argument->kind != ARGUMENT_VALUE) return argument;
    }
    return NULL;
}
