/* Tells which address space a generic pointer came from. All spaces are one on the CPU, so where
 * the code does not show it, the pointer is compared with the thread's own memory. */
#include "abi/launch.h"
#include "compiler/cpu/prepare/prepare.h"
#include "compiler/ir/address.h"

#include <stddef.h>

static void note_space(Value origin, void *spaces) {
    *(unsigned *)spaces |= 1U << ir_space(origin);
}

static Value address_in(Builder *builder, const Kernel *kernel, Parameter parameter) {
    return LLVMBuildPtrToInt(builder, LLVMGetParam(kernel->item, parameter),
                             ir_int_type(builder, 64), "");
}

static Value lies_in(Builder *builder, Value address, Value start, Value end) {
    return LLVMBuildAnd(builder, LLVMBuildICmp(builder, LLVMIntUGE, address, start, ""),
                        LLVMBuildICmp(builder, LLVMIntULT, address, end, ""), "");
}

static Value compare_with_own_memory(Builder *builder, const Kernel *kernel, Value pointer) {
    Value address = LLVMBuildPtrToInt(builder, pointer, ir_int_type(builder, 64), "");
    Value items = address_in(builder, kernel, PARAMETER_ITEM_MEMORY);
    Value arguments = address_in(builder, kernel, PARAMETER_LOCAL_ARGUMENTS);
    Value size =
        item_launch_field(builder, LLVMGetParam(kernel->item, PARAMETER_LAUNCH),
                          offsetof(LaunchBlock, local_arguments_size), LLVMTypeOf(address));
    Value is_local = LLVMBuildOr(
        builder, lies_in(builder, address, arguments, LLVMBuildAdd(builder, arguments, size, "")),
        lies_in(builder, address, address_in(builder, kernel, PARAMETER_LOCAL_VARIABLES), items),
        "");
    Value is_private =
        lies_in(builder, address, items, address_in(builder, kernel, PARAMETER_ITEM_MEMORY_END));
    Value other = LLVMBuildSelect(builder, is_private, ir_i32(builder, SPACE_PRIVATE),
                                  ir_i32(builder, SPACE_GLOBAL), "");
    return LLVMBuildSelect(builder, is_local, ir_i32(builder, SPACE_LOCAL), other, "");
}

void address_spaces_resolve(Kernel *kernel) {
    FOR_EACH_IN_FUNCTION(call, kernel->item) {
        if (!ir_calls(call, "__sorrel_address_space")) continue;
        g_autoptr(Builder) builder = ir_builder_before(call);
        Value pointer = LLVMGetOperand(call, 0);
        unsigned spaces = 0;
        address_visit_origins(pointer, note_space, &spaces);
        bool is_evident = __builtin_popcount(spaces) == 1 && spaces != 1U << SPACE_GENERIC;
        ir_replace(call, is_evident ? ir_i32(builder, __builtin_ctz(spaces))
                                    : compare_with_own_memory(builder, kernel, pointer));
    }
}
