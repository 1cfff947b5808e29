/* Runs LLVM's own passes, named as `opt -passes` takes them. */
#pragma once

#include "compiler/ir/ir.h"

#include <llvm-c/TargetMachine.h>

/* Once, before anything is compiled. */
void passes_set_options(void);

/* The target whose costs the passes consult from now on. */
void passes_use_target(LLVMTargetMachineRef machine);

void passes_run(LLVMModuleRef module, const char *pipeline);
void passes_run_on(Value function, const char *pipeline);

/* By name, instcombine fails unless one sweep settles everything. */
#define INSTCOMBINE "instcombine<no-verify-fixpoint>"
