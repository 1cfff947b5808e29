/* Variables outside functions. Each kernel is a module of its own, and the driver does not link
 * modules, so the variables that kernels share are reached through a table. */
#include "compiler/ptx/kernel.h"
#include "compiler/shim.h"

#include <stddef.h>

GPtrArray *globals_list_shared(LLVMModuleRef module) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_VARIABLE(variable, module) {
        const char *name = ir_name(variable);
        if (g_str_has_prefix(name, VARIABLE_PREFIX)) g_ptr_array_add(names, g_strdup(name));
    }
    return names;
}

void globals_replace(Value variable, Value replacement) {
    shim_expand_constant_users(variable);
    FOR_EACH_USE(use, variable) {
        Value user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user) && user != replacement)
            LLVMSetOperand(user, ir_use_position(use), replacement);
    }
}

void globals_read_from_table(const GridKernel *kernel, const GPtrArray *names) {
    Value table = entry_read_address(kernel, offsetof(GridBlock, variables));
    for (unsigned i = 0; i < names->len; i++) {
        Value variable = LLVMGetNamedGlobal(kernel->module, names->pdata[i]);
        if (!variable) continue;
        g_autoptr(Builder) builder = ir_builder_before(LLVMGetNextInstruction(table));
        Value slot = ir_byte_offset(builder, table, ir_i64(builder, i * sizeof(uint64_t)));
        globals_replace(variable,
                        ir_load_invariant(builder, LLVMTypeOf(variable), slot, sizeof(uint64_t)));
    }
}

static Value define(LLVMModuleRef module, const char *name, unsigned space, Value contents) {
    Value variable = LLVMAddGlobalInAddressSpace(module, LLVMTypeOf(contents), name, space);
    LLVMSetInitializer(variable, contents);
    return variable;
}

void globals_define_table(LLVMModuleRef module) {
    g_autoptr(GPtrArray) names = globals_list_shared(module);
    g_autofree Value *addresses = g_new(Value, names->len + 1);
    Type pointer = LLVMPointerTypeInContext(LLVMGetModuleContext(module), SPACE_GLOBAL);
    for (unsigned i = 0; i < names->len; i++) {
        Value variable = LLVMGetNamedGlobal(module, names->pdata[i]);
        LLVMSetLinkage(variable, LLVMInternalLinkage);
        addresses[i] = LLVMConstPointerCast(variable, pointer);
    }
    addresses[names->len] = LLVMConstNull(pointer); /* PTX has no empty arrays. */
    define(module, GRID_VARIABLES_SYMBOL, SPACE_GLOBAL,
           LLVMConstArray2(pointer, addresses, names->len + 1));
}

static bool is_string(Value variable) {
    Type type = LLVMGlobalGetValueType(variable);
    return ir_space(variable) == SPACE_CONSTANT && LLVMGetInitializer(variable) &&
           LLVMGetAlignment(variable) <= 1 && ir_is(type, LLVMArrayTypeKind) &&
           LLVMGetElementType(type) == LLVMInt8TypeInContext(LLVMGetTypeContext(type));
}

void globals_gather_strings(LLVMModuleRef module) {
    LLVMContextRef context = LLVMGetModuleContext(module);
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    FOR_EACH_VARIABLE(variable, module) {
        if (!is_string(variable)) continue;
        g_ptr_array_add(strings, variable);
        g_ptr_array_add(texts, LLVMGetInitializer(variable));
    }
    Type byte = LLVMInt8TypeInContext(context);
    g_ptr_array_add(texts, LLVMConstNull(byte)); /* So that the last string surely ends. */
    Value all = define(module, GRID_STRINGS_SYMBOL, SPACE_CONSTANT,
                       LLVMConstStructInContext(context, (Value *)texts->pdata, texts->len, true));
    LLVMSetGlobalConstant(all, true);
    uint64_t offset = 0;
    for (unsigned i = 0; i < strings->len; i++) {
        Value index = LLVMConstInt(LLVMInt64TypeInContext(context), offset, false);
        offset += ir_variable_size(strings->pdata[i]);
        LLVMReplaceAllUsesWith(strings->pdata[i], LLVMConstInBoundsGEP2(byte, all, &index, 1));
        LLVMDeleteGlobal(strings->pdata[i]);
    }
}

/* `is_finished` has every constant that was met. */
static bool leads_to_circle(Value constant, GHashTable *is_finished) {
    if (g_hash_table_contains(is_finished, constant))
        return !g_hash_table_lookup(is_finished, constant);
    g_hash_table_insert(is_finished, constant, NULL);
    for (int i = 0; i < LLVMGetNumOperands(constant); i++)
        if (leads_to_circle(LLVMGetOperand(constant, i), is_finished)) return true;
    g_hash_table_insert(is_finished, constant, constant);
    return false;
}

bool globals_point_in_circle(LLVMModuleRef module) {
    g_autoptr(GHashTable) is_finished = g_hash_table_new(NULL, NULL);
    FOR_EACH_VARIABLE(variable, module) {
        if (leads_to_circle(variable, is_finished)) return true;
    }
    return false;
}
