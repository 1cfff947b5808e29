#include "compiler/ir/passes.h"

#include <llvm-c/Support.h>
#include <llvm-c/Transforms/PassBuilder.h>

static _Thread_local LLVMTargetMachineRef target;

void passes_use_target(LLVMTargetMachineRef machine) { target = machine; }

void passes_set_options(void) {
    static const char *const options[] = {
        "sorrel",
        /* A `long long` has 128 bits, and kernels have no library that converts those. */
        "-expand-fp-convert-bits=64",
        /* A counter that differs between lanes would take twice the registers with 64 bits. */
        "-indvars-widen-indvars=false",
    };
    LLVMParseCommandLineOptions(G_N_ELEMENTS(options), options, NULL);
}

/* LLVMCantFail would ignore a misspelt pipeline in a release of LLVM. */
static void insist(LLVMErrorRef error) {
    if (error) g_error("%s", LLVMGetErrorMessage(error));
}

void passes_run(LLVMModuleRef module, const char *pipeline) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    insist(LLVMRunPasses(module, pipeline, target, options));
    LLVMDisposePassBuilderOptions(options);
}

void passes_run_on(Value function, const char *pipeline) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    insist(LLVMRunPassesOnFunction(function, pipeline, target, options));
    LLVMDisposePassBuilderOptions(options);
}
