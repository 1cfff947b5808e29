#include "compiler/backend.h"

#include <llvm-c/Analysis.h>

void backend_set_target(LLVMModuleRef module, LLVMTargetMachineRef machine) {
    char *triple = LLVMGetTargetMachineTriple(machine);
    LLVMSetTarget(module, triple);
    LLVMDisposeMessage(triple);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetModuleDataLayout(module, layout);
    LLVMDisposeTargetData(layout);
}

void backend_print_if_asked(LLVMModuleRef module, const Inspection *inspection, const char *pass) {
    const char *asked = inspection ? inspection->print_after : NULL;
    if (!asked || (strcmp(asked, pass) != 0 && strcmp(asked, "all") != 0)) return;
    char *text = LLVMPrintModuleToString(module);
    g_string_append_printf(inspection->listing, "; After %s\n%s\n", pass, text);
    LLVMDisposeMessage(text);
}

void backend_verify(LLVMModuleRef module, GString *log) {
    char *message;
    if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
        g_string_append_printf(log, "internal error: invalid code was generated: %s\n", message);
    LLVMDisposeMessage(message);
}

LLVMMemoryBufferRef backend_emit(LLVMModuleRef module, LLVMTargetMachineRef machine,
                                 LLVMCodeGenFileType kind, GString *log) {
    LLVMMemoryBufferRef buffer = NULL;
    char *message;
    if (!LLVMTargetMachineEmitToMemoryBuffer(machine, module, kind, &message, &buffer))
        return buffer;
    g_string_append_printf(log, "error: %s\n", message);
    LLVMDisposeMessage(message);
    LLVMDisposeMemoryBuffer(buffer);
    return NULL;
}
