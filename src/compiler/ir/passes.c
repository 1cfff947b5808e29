#include "compiler/ir/passes.h"

#include <llvm-c/Transforms/PassBuilder.h>

static _Thread_local LLVMTargetMachineRef target;

void passes_use_target(LLVMTargetMachineRef machine) { target = machine; }

void passes_run(LLVMModuleRef module, const char *pipeline) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMCantFail(LLVMRunPasses(module, pipeline, target, options));
    LLVMDisposePassBuilderOptions(options);
}

void passes_run_on(Value function, const char *pipeline) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMCantFail(LLVMRunPassesOnFunction(function, pipeline, target, options));
    LLVMDisposePassBuilderOptions(options);
}
