/* No device starts its local or private memory at a multiple of more than MEMORY_ALIGNMENT. A
 * variable that asks for more gets spare bytes, and starts at the first such address among them. */
#include "abi/launch.h"
#include "compiler/lower/lower.h"
#include "compiler/shim.h"

static Type padded_type(Builder *builder, Value variable) {
    return LLVMArrayType2(ir_int_type(builder, 8),
                          ir_variable_size(variable) + LLVMGetAlignment(variable));
}

static Value aligned_start(Builder *builder, Value padded, Value variable) {
    LLVMSetAlignment(padded, MEMORY_ALIGNMENT);
    Value address = LLVMBuildPtrToInt(builder, padded, ir_int_type(builder, 64), "");
    /* LLVM would fold this into a constant expression, which a back end may not take. */
    address = LLVMBuildFreeze(builder, address, "");
    return ir_byte_offset(builder, padded,
                          LLVMBuildAnd(builder, LLVMBuildNeg(builder, address, ""),
                                       ir_i64(builder, LLVMGetAlignment(variable) - 1), ""));
}

void lower_large_alignments(Value root) {
    g_autoptr(GPtrArray) private_variables = ir_instructions_with(root, LLVMAlloca);
    for (unsigned i = 0; i < private_variables->len; i++) {
        Value variable = private_variables->pdata[i];
        if (LLVMGetAlignment(variable) <= MEMORY_ALIGNMENT) continue;
        g_autoptr(Builder) builder = ir_builder_before(ir_gather_variables(root));
        ir_replace(
            variable,
            aligned_start(builder, ir_variable(builder, padded_type(builder, variable)), variable));
    }
    LLVMModuleRef module = LLVMGetGlobalParent(root);
    FOR_EACH_VARIABLE(variable, module) {
        if (ir_space(variable) != SPACE_LOCAL || LLVMGetAlignment(variable) <= MEMORY_ALIGNMENT)
            continue;
        shim_expand_constant_users(variable);
        g_autoptr(Builder) builder = ir_builder_before(ir_gather_variables(root));
        Type type = padded_type(builder, variable);
        Value padded = LLVMAddGlobalInAddressSpace(module, type, "padded", SPACE_LOCAL);
        LLVMSetLinkage(padded, LLVMInternalLinkage);
        LLVMSetInitializer(padded, LLVMGetUndef(type));
        LLVMReplaceAllUsesWith(variable, aligned_start(builder, padded, variable));
        LLVMDeleteGlobal(variable);
    }
}
