/* What LLVM and the assembler are told about accesses to memory. */
#include "abi/launch.h"
#include "compiler/ir/address.h"
#include "compiler/ptx/kernel.h"

static bool reads_buffer_argument(const GridKernel *kernel, Value load) {
    const KernelArgument *argument = argument_behind(load, kernel->arguments, kernel->info);
    return argument && (argument->kind == ARGUMENT_GLOBAL || argument->kind == ARGUMENT_CONSTANT);
}

/* Arguments count as distinct only if all are memory objects, and on a GPU those are aligned. So
 * neighbouring accesses can merge into wide ones. */
void accesses_describe_buffers(const GridKernel *kernel) {
    if (!(kernel->facts->flags & FACT_DISTINCT_BUFFERS)) return;
    LLVMContextRef context = LLVMGetModuleContext(kernel->module);
    LLVMMetadataRef alignment =
        LLVMValueAsMetadata(LLVMConstInt(LLVMInt64TypeInContext(context), MEMORY_ALIGNMENT, false));
    FOR_EACH_IN_FUNCTION(load, kernel->entry) {
        if (reads_buffer_argument(kernel, load))
            ir_set_metadata(load, "align", LLVMMDNodeInContext2(context, &alignment, 1));
    }
}

static bool may_write_global_memory(Value instruction) {
    if (ir_opcode(instruction) == LLVMCall)
        return LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) ||
               LLVMIsAMemIntrinsic(instruction);
    if (!ir_address(instruction) || ir_opcode(instruction) == LLVMLoad) return false;
    unsigned space = ir_space(address_strip_casts(ir_address(instruction)));
    return space == SPACE_GLOBAL || space == SPACE_GENERIC;
}

/* One for each different set of alias scopes. */
static GList *list_writers(Value function) {
    g_autoptr(GHashTable) writers = g_hash_table_new(NULL, NULL);
    FOR_EACH_IN_FUNCTION(writer, function) {
        if (!may_write_global_memory(writer)) continue;
        Value scopes = ir_metadata(writer, "alias.scope");
        g_hash_table_insert(writers, scopes, writer);
    }
    return g_hash_table_get_values(writers);
}

static bool is_never_written(Value load, const GList *writers) {
    unsigned space = ir_space(address_strip_casts(ir_address(load)));
    if (space != SPACE_GLOBAL) return space == SPACE_CONSTANT;
    while (writers && alias_scopes_are_disjoint(load, writers->data)) writers = writers->next;
    return !writers;
}

/* These become ld.global.nc, which the assembler may move past any store or barrier. */
void accesses_mark_read_only(Value function) {
    g_autoptr(GList) writers = list_writers(function);
    LLVMMetadataRef yes = LLVMMDNodeInContext2(LLVMGetValueContext(function), NULL, 0);
    FOR_EACH_IN_FUNCTION(load, function) {
        if (ir_opcode(load) == LLVMLoad && ir_is_plain_access(load) &&
            is_never_written(load, writers))
            ir_set_metadata(load, "invariant.load", yes);
    }
}
