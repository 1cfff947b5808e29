/* What the back ends of all devices take, give and do alike. */
#pragma once

#include "abi/code.h"
#include "abi/kernel.h"

#include <glib.h>
#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>

/* What `sorrel build` asks to see. */
typedef struct Inspection {
    const char *print_after; /* A pass name, "all" or NULL. */
    bool assembly;
    GString *remarks; /* Lines of "file:line:column: text", or just "text" without a source line. */
    GString *listing; /* The IR and assembly asked for. */
} Inspection;

typedef struct Generated {
    CodeInfo info;
    LLVMMemoryBufferRef object; /* NULL on failure. */
    GString *log;               /* Supplied by the caller; says why on failure. */
} Generated;

void backend_set_target(LLVMModuleRef module, LLVMTargetMachineRef machine);
/* `inspection` may be NULL. */
void backend_print_if_asked(LLVMModuleRef module, const Inspection *inspection, const char *pass);
/* A fault of ours must end in a failed build, not in wrong code. */
void backend_verify(LLVMModuleRef module, GString *log);
/* NULL on failure. */
LLVMMemoryBufferRef backend_emit(LLVMModuleRef module, LLVMTargetMachineRef machine,
                                 LLVMCodeGenFileType kind, GString *log);
