/* Local memory, which CUDA calls shared. */
#include "abi/combine.h"
#include "abi/launch.h"
#include "abi/rounding.h"
#include "compiler/ptx/kernel.h"

enum { WIDEST_ACCESS = 16 };

void shared_memory_place(GridKernel *kernel) {
    FOR_EACH_VARIABLE(variable, kernel->module) {
        if (ir_space(variable) == SPACE_LOCAL && ir_variable_size(variable) % WIDEST_ACCESS == 0)
            LLVMSetAlignment(variable, MAX(LLVMGetAlignment(variable), WIDEST_ACCESS));
    }
    Value scratch = LLVMGetNamedFunction(kernel->module, GROUP_SCRATCH);
    kernel->code.scratch_fixed = scratch && LLVMGetFirstUse(scratch) ? GROUP_SCRATCH_BYTES : 0;

    Type bytes = LLVMArrayType2(LLVMInt8TypeInContext(LLVMGetModuleContext(kernel->module)), 0);
    Value memory = LLVMAddGlobalInAddressSpace(kernel->module, bytes, "sorrel_shared", SPACE_LOCAL);
    LLVMSetAlignment(memory, MEMORY_ALIGNMENT);
    FOR_EACH_IN_FUNCTION(call, kernel->entry) {
        if (ir_calls(call, GROUP_SCRATCH)) {
            ir_replace(call, memory);
        } else if (ir_calls(call, LOCAL_ARGUMENT_ADDRESS)) {
            g_autoptr(Builder) builder = ir_builder_before(call);
            Value offset = LLVMBuildAdd(builder, LLVMGetOperand(call, 0),
                                        ir_i64(builder, kernel->code.scratch_fixed), "");
            ir_replace(call, ir_byte_offset(builder, memory, offset));
        }
    }
}

GPtrArray *shared_memory_arrays(LLVMModuleRef module) {
    GPtrArray *arrays = g_ptr_array_new();
    FOR_EACH_VARIABLE(variable, module) {
        if (ir_space(variable) == SPACE_LOCAL && LLVMGetFirstUse(variable))
            g_ptr_array_add(arrays, variable);
    }
    return arrays;
}

uint64_t shared_memory_size(const GridKernel *kernel, Value array) {
    if (!LLVMIsDeclaration(array)) return ir_variable_size(array);
    return kernel->code.groups_abreast *
           round_up(kernel->code.scratch_fixed + SMALL_LOCAL_ARGUMENTS, MEMORY_ALIGNMENT);
}

uint64_t shared_memory_total(const GridKernel *kernel) {
    g_autoptr(GPtrArray) arrays = shared_memory_arrays(kernel->module);
    uint64_t total = 0;
    for (unsigned i = 0; i < arrays->len; i++)
        total += shared_memory_size(kernel, arrays->pdata[i]);
    return total;
}

Value shared_memory_add_array(Value aligned_like, uint64_t size) {
    Type type = LLVMArrayType2(LLVMInt8TypeInContext(LLVMGetValueContext(aligned_like)), size);
    Value array =
        LLVMAddGlobalInAddressSpace(LLVMGetGlobalParent(aligned_like), type, "copy", SPACE_LOCAL);
    LLVMSetInitializer(array, LLVMGetUndef(type));
    LLVMSetLinkage(array, LLVMInternalLinkage);
    LLVMSetAlignment(array, LLVMGetAlignment(aligned_like));
    return array;
}
