/* The entry function and its two parameters, the GridBlock and the argument block. */
#include "abi/launch.h"
#include "abi/rounding.h"
#include "compiler/ptx/kernel.h"

static uint64_t parameter_size(const GridKernel *kernel, unsigned index) {
    return index == 0 ? sizeof(GridBlock) : MAX(kernel->info->argument_block_size, 1);
}

void entry_create(GridKernel *kernel) {
    LLVMContextRef context = LLVMGetModuleContext(kernel->module);
    Type pointer = LLVMPointerTypeInContext(context, SPACE_PRIVATE);
    Type type =
        LLVMFunctionType(LLVMVoidTypeInContext(context), (Type[]){pointer, pointer}, 2, false);
    kernel->entry = LLVMAddFunction(kernel->module, "sorrel.entry", type);
    kernel->grid = LLVMGetParam(kernel->entry, 0);
    kernel->arguments = LLVMGetParam(kernel->entry, 1);
    ir_add_attribute(kernel->entry, LLVMAttributeFunctionIndex, "nounwind", 0);
    ir_add_attribute(kernel->entry, LLVMAttributeFunctionIndex, "convergent", 0);
    for (unsigned i = 0; i < 2; i++) {
        ir_add_attribute(kernel->entry, i + 1, "dereferenceable", parameter_size(kernel, i));
        ir_add_attribute(kernel->entry, i + 1, "align", ARGUMENT_ALIGNMENT);
    }
    LLVMAppendBasicBlockInContext(context, kernel->entry, "entry");
    lower_kernel_call(kernel->entry, kernel->arguments, kernel->info);
}

Value entry_read_field(Builder *builder, const GridKernel *kernel, size_t offset, Type type) {
    return ir_load_invariant(builder, type,
                             ir_byte_offset(builder, kernel->grid, ir_i64(builder, offset)),
                             _Alignof(GridBlock));
}

Value entry_read_address(const GridKernel *kernel, size_t offset) {
    g_autoptr(Builder) builder = ir_builder_before(ir_first_instruction(kernel->entry));
    return entry_read_field(builder, kernel, offset, ir_pointer_type(builder, SPACE_GLOBAL));
}

/* The assembler then uses no more registers than let such a block run. */
void entry_limit_block_size(const GridKernel *kernel) {
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT, grid_block_size(kernel));
    LLVMAddTargetDependentFunctionAttr(kernel->entry, "nvvm.maxntid", text);
}

void entry_finish(const GridKernel *kernel) {
    LLVMContextRef context = LLVMGetModuleContext(kernel->module);
    for (unsigned i = 0; i < 2; i++) {
        uint64_t words = divide_up(parameter_size(kernel, i), sizeof(uint64_t));
        ir_pass_by_value(kernel->entry, i, LLVMArrayType2(LLVMInt64TypeInContext(context), words));
    }
    entry_limit_block_size(kernel);
    LLVMSetFunctionCallConv(kernel->entry, LLVMPTXKernelCallConv);
    ir_set_name(kernel->entry, KERNEL_ENTRY_SYMBOL);
}
