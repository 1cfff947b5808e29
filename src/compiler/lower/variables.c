#include "compiler/lower/lower.h"
#include "compiler/shim.h"

static bool is_program_variable(Value variable) {
    return ir_space(variable) == SPACE_GLOBAL && !LLVMIsDeclaration(variable) &&
           LLVMGetLinkage(variable) != LLVMAppendingLinkage &&
           LLVMGetLinkage(variable) != LLVMPrivateLinkage;
}

/* Only code can look up an address in another module on a GPU. So a constant that holds the address
 * of a shared variable is shared too. */
static void add_with_holders(GHashTable *shared, Value constant) {
    if (!g_hash_table_add(shared, constant)) return;
    FOR_EACH_USE(use, constant) {
        if (LLVMIsAConstant(LLVMGetUser(use))) add_with_holders(shared, LLVMGetUser(use));
    }
}

/* A program's name could be taken for a C library function, a symbol of ours or a word of PTX. */
static void add_prefix(Value variable, const char *prefix) {
    g_autofree char *name = g_strconcat(prefix, ir_name(variable), NULL);
    ir_set_name(variable, name);
}

static void publish(Value variable) {
    add_prefix(variable, VARIABLE_PREFIX);
    LLVMSetLinkage(variable, LLVMExternalLinkage);
    LLVMSetVisibility(variable, LLVMDefaultVisibility);
    shim_set_preemptible(variable);
}

static void keep_inside(Value variable) {
    if (LLVMGetLinkage(variable) != LLVMPrivateLinkage) add_prefix(variable, "own.");
    LLVMSetLinkage(variable, LLVMInternalLinkage);
}

static void share_variables(LLVMModuleRef module, bool define) {
    g_autoptr(GHashTable) shared = g_hash_table_new(NULL, NULL);
    FOR_EACH_VARIABLE(variable, module) {
        if (is_program_variable(variable)) add_with_holders(shared, variable);
    }
    FOR_EACH_VARIABLE(variable, module) {
        if (LLVMGetLinkage(variable) == LLVMAppendingLinkage) {
            LLVMDeleteGlobal(variable);
        } else if (g_hash_table_contains(shared, variable)) {
            publish(variable);
            if (!define) LLVMSetInitializer(variable, NULL);
        } else if (!LLVMIsDeclaration(variable)) {
            keep_inside(variable);
        }
    }
}

void variables_import(LLVMModuleRef module) { share_variables(module, false); }

void variables_export(LLVMModuleRef module) {
    share_variables(module, true);
    FOR_EACH_FUNCTION(function, module) {
        if (!LLVMIsDeclaration(function)) LLVMSetLinkage(function, LLVMInternalLinkage);
    }
}
