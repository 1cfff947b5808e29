/* Gives local variables and local arguments their addresses in the running thread's memory. */
#include "abi/combine.h"
#include "abi/launch.h"
#include "abi/processor.h"
#include "abi/rounding.h"
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/shim.h"

static Value place(Kernel *kernel, uint64_t size, unsigned alignment) {
    /* Whole vectors of an array should not straddle cache lines. */
    if (size >= CACHE_LINE) alignment = MAX(alignment, CACHE_LINE);
    uint64_t offset = round_up(kernel->local_bytes, alignment);
    kernel->local_bytes = offset + size;
    g_autoptr(Builder) builder = ir_builder_before(ir_first_instruction(kernel->item));
    Value variables = LLVMGetParam(kernel->item, PARAMETER_LOCAL_VARIABLES);
    return ir_byte_offset(builder, variables, ir_i64(builder, offset));
}

static void place_variable(Kernel *kernel, Value variable) {
    shim_expand_constant_users(variable);
    if (LLVMGetFirstUse(variable)) {
        LLVMTargetDataRef layout = LLVMGetModuleDataLayout(kernel->module);
        LLVMReplaceAllUsesWith(variable, place(kernel, ir_variable_size(variable),
                                               LLVMPreferredAlignmentOfGlobal(layout, variable)));
    }
    LLVMDeleteGlobal(variable);
}

void local_memory_place(Kernel *kernel) {
    FOR_EACH_VARIABLE(variable, kernel->module) {
        if (ir_space(variable) == SPACE_LOCAL) place_variable(kernel, variable);
    }
    Value group_scratch = NULL;
    FOR_EACH_IN_FUNCTION(call, kernel->item) {
        if (ir_calls(call, GROUP_SCRATCH)) {
            if (!group_scratch) group_scratch = place(kernel, GROUP_SCRATCH_BYTES, CACHE_LINE);
            ir_replace(call, group_scratch);
        } else if (ir_calls(call, LOCAL_ARGUMENT_ADDRESS)) {
            g_autoptr(Builder) builder = ir_builder_before(call);
            Value arguments = LLVMGetParam(kernel->item, PARAMETER_LOCAL_ARGUMENTS);
            ir_replace(call, ir_byte_offset(builder, arguments, LLVMGetOperand(call, 0)));
        }
    }
    kernel->local_bytes = round_up(kernel->local_bytes, MEMORY_ALIGNMENT);
}
