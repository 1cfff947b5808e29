/* With -g a debugger can read a kernel's variables.
 *
 * LLVM's own records of them would not survive the cutting into regions. So each variable is kept
 * in memory, by a marker call that takes its address and is repeated after every barrier. In the
 * finished entry point a marker stores that address in a stack slot, which DWARF then points to. */
#include "compiler/cpu/kernel.h"
#include "compiler/ir/address.h"
#include "compiler/shim.h"

#include <llvm-c/DebugInfo.h>

#define MARKER "sorrel.variable"

enum { DW_OP_DEREF = 0x06, VARIABLE_NAME_OPERAND = 1, VARIABLE_TYPE_OPERAND = 3 };

typedef struct LLVMOpaqueDIBuilder DebugBuilder;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DebugBuilder, LLVMDisposeDIBuilder)

static void add_marker(Value before, Value address, LLVMMetadataRef variable,
                       LLVMMetadataRef location) {
    g_autoptr(Builder) builder = ir_builder_before(before);
    LLVMPositionBuilderBeforeInstrAndDbgRecords(builder, before);
    LLVMSetCurrentDebugLocation2(builder, location);
    address = LLVMBuildPointerCast(builder, address, ir_pointer_type(builder, SPACE_PRIVATE), "");
    ir_set_metadata(ir_call_declared(builder, MARKER, &address, 1), MARKER, variable);
}

static LLVMMetadataRef variable_of(Value marker) {
    return LLVMValueAsMetadata(ir_metadata(marker, MARKER));
}

/* Handles are no memory. A pointer in memory would lose the exact bounds that checks follow. */
static bool can_keep(const Kernel *kernel, Value address) {
    if (!address || !LLVMIsAAllocaInst(address)) return false;
    Type type = LLVMGetAllocatedType(address);
    while (ir_is(type, LLVMArrayTypeKind)) type = LLVMGetElementType(type);
    return !ir_is(type, LLVMTargetExtTypeKind) &&
           !(ir_is(type, LLVMPointerTypeKind) && kernel->facts->flags & FACT_CHECKED);
}

/* A line that only reads a variable then has code to stop on. Vectors must be free to be split. */
static void keep_loads(Value address) {
    FOR_EACH_USE(use, address) {
        Value load = LLVMGetUser(use);
        if (LLVMIsALoadInst(load) && !ir_is(LLVMTypeOf(load), LLVMVectorTypeKind))
            LLVMSetVolatile(load, true);
    }
}

static void mark_private_variable(const Kernel *kernel, LLVMDbgRecordRef record) {
    Value address = LLVMDbgVariableRecordGetValue(record, 0);
    if (!can_keep(kernel, address)) return;
    keep_loads(address);
    add_marker(LLVMGetNextInstruction(address), address, LLVMDbgVariableRecordGetVariable(record),
               LLVMDbgRecordGetDebugLoc(record));
}

static void mark_private_variables(const Kernel *kernel, Value function) {
    FOR_EACH_IN_FUNCTION(instruction, function) {
        FOR_EACH(LLVMDbgRecordRef, record, shim_first_debug_record(instruction),
                 LLVMGetNextDbgRecord) {
            if (LLVMDbgRecordGetKind(record) == LLVMDbgRecordDeclare)
                mark_private_variable(kernel, record);
        }
        shim_drop_debug_records(instruction);
    }
}

/* A local variable has no fixed address, so it is described as one of its function's own. */
static void mark_local_variable(const Kernel *kernel, Value global) {
    LLVMMetadataRef old = shim_debug_variable(global);
    if (!old) return;
    LLVMContextRef context = LLVMGetModuleContext(kernel->module);
    Value node = LLVMMetadataAsValue(context, old);
    unsigned length;
    const char *name = LLVMGetMDString(LLVMGetOperand(node, VARIABLE_NAME_OPERAND), &length);
    LLVMMetadataRef scope = LLVMDIVariableGetScope(old);
    g_autoptr(DebugBuilder) builder = LLVMCreateDIBuilder(kernel->module);
    LLVMMetadataRef variable = LLVMDIBuilderCreateAutoVariable(
        builder, scope, name, length, LLVMDIVariableGetFile(old), LLVMDIVariableGetLine(old),
        LLVMValueAsMetadata(LLVMGetOperand(node, VARIABLE_TYPE_OPERAND)), false, LLVMDIFlagZero, 0);
    LLVMReplaceMDNodeOperandWith(node, VARIABLE_NAME_OPERAND, NULL);
    FOR_EACH_FUNCTION(function, kernel->module) {
        if (LLVMGetSubprogram(function) == scope)
            add_marker(ir_first_instruction(function), global, variable,
                       LLVMDIBuilderCreateDebugLocation(context, 0, 0, scope, NULL));
    }
}

void debug_info_mark_variables(Kernel *kernel) {
    kernel->subprogram =
        LLVMGetSubprogram(LLVMGetNamedFunction(kernel->module, kernel->info->name));
    FOR_EACH_FUNCTION(function, kernel->module) {
        if (!LLVMIsDeclaration(function)) mark_private_variables(kernel, function);
    }
    FOR_EACH_VARIABLE(global, kernel->module) {
        if (ir_space(global) == SPACE_LOCAL) mark_local_variable(kernel, global);
    }
}

/* Without a line, so that stepping does not visit the declarations. */
static void repeat_marker(Value marker, Value before) {
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(marker);
    add_marker(before, address_strip_casts(LLVMGetOperand(marker, 0)), variable_of(marker),
               LLVMDIBuilderCreateDebugLocation(LLVMGetValueContext(marker), 0, 0,
                                                LLVMDILocationGetScope(location),
                                                LLVMDILocationGetInlinedAt(location)));
}

void debug_info_hold_variables(Kernel *kernel) {
    if (!kernel->subprogram) return;
    g_autoptr(GPtrArray) markers =
        g_ptr_array_new_with_free_func((GDestroyNotify)LLVMInstructionEraseFromParent);
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    Value last_variable = ir_first_instruction(kernel->item);
    FOR_EACH_IN_FUNCTION(instruction, kernel->item) {
        if (ir_calls(instruction, MARKER)) g_ptr_array_add(markers, instruction);
        if (ir_calls(instruction, BARRIER)) g_ptr_array_add(starts, instruction);
        if (LLVMIsAAllocaInst(instruction)) last_variable = instruction;
        /* Each assignment then happens at its line. */
        if (ir_opcode(instruction) == LLVMStore) LLVMSetVolatile(instruction, true);
    }
    g_ptr_array_add(starts, last_variable);
    for (unsigned s = 0; s < starts->len; s++)
        for (unsigned m = 0; m < markers->len; m++)
            repeat_marker(markers->pdata[m], LLVMGetNextInstruction(starts->pdata[s]));
}

void debug_info_attach(const Kernel *kernel) {
    g_autoptr(DebugBuilder) describer = LLVMCreateDIBuilder(kernel->module);
    g_autoptr(GHashTable) slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LLVMSetSubprogram(kernel->driver, kernel->subprogram);
    /* Scheduling would start a line before the assignments of earlier ones. */
    ir_add_attribute(kernel->driver, LLVMAttributeFunctionIndex, "noinline", 0);
    ir_add_attribute(kernel->driver, LLVMAttributeFunctionIndex, "optnone", 0);
    FOR_EACH_IN_FUNCTION(marker, kernel->driver) {
        if (!ir_calls(marker, MARKER)) continue;
        g_autoptr(Builder) builder = ir_builder_before(marker);
        Value address = LLVMGetOperand(marker, 0);
        LLVMMetadataRef location = LLVMInstructionGetDebugLoc(marker);
        char *key = g_strdup_printf("%p %p", (void *)variable_of(marker),
                                    (void *)LLVMDILocationGetInlinedAt(location));
        Value slot = g_hash_table_lookup(slots, key);
        if (!slot) {
            slot = ir_variable(builder, LLVMTypeOf(address));
            LLVMDIBuilderInsertDeclareRecordBefore(
                describer, slot, variable_of(marker),
                LLVMDIBuilderCreateExpression(describer, &(uint64_t){DW_OP_DEREF}, 1), location,
                LLVMGetNextInstruction(slot));
        }
        g_hash_table_insert(slots, key, slot);
        LLVMSetVolatile(LLVMBuildStore(builder, address, slot), true);
        LLVMInstructionEraseFromParent(marker);
    }
}
