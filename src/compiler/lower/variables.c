#include "compiler/lower/lower.h"
#include "compiler/shim.h"

#include <string.h>

static bool is_program_variable(Value variable) {
    return ir_space(variable) == SPACE_GLOBAL && !LLVMIsDeclaration(variable) &&
           LLVMGetLinkage(variable) != LLVMAppendingLinkage &&
           LLVMGetLinkage(variable) != LLVMPrivateLinkage;
}

/* The prefix keeps a variable from being taken for a C library function. */
static void publish(Value variable) {
    g_autofree char *name = g_strconcat(VARIABLE_PREFIX, ir_name(variable), NULL);
    ir_set_name(variable, name);
    LLVMSetLinkage(variable, LLVMExternalLinkage);
    LLVMSetVisibility(variable, LLVMDefaultVisibility);
    shim_set_preemptible(variable);
}

static void share_variables(LLVMModuleRef module, bool define) {
    FOR_EACH_VARIABLE(variable, module) {
        if (LLVMGetLinkage(variable) == LLVMAppendingLinkage) {
            LLVMDeleteGlobal(variable);
        } else if (is_program_variable(variable)) {
            publish(variable);
            if (!define) LLVMSetInitializer(variable, NULL);
        } else if (!LLVMIsDeclaration(variable)) {
            LLVMSetLinkage(variable, LLVMInternalLinkage);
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
