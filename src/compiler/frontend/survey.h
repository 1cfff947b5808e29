/* Checks that a linked module can run, and sums up its kernels.
 *
 * Machine code is made only at a kernel's first launch, so whatever would stop that has to be found
 * here, while a build can still fail. Code that no kernel reaches is not held against it. */
#pragma once

#include "compiler/frontend/job.h"

/* Writes a Summary (abi/binary.h), or fails the job. */
bool survey_module(Job *job, LLVMModuleRef module, bool allows_assembly, Writer *summary);
