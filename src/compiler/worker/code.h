/* Hands the back end just the part of an executable that it needs.
 *
 * Both leave a CodeInfo and an object file in the job's result, or fail the job. */
#pragma once

#include "abi/binary.h"
#include "abi/isa.h"
#include "compiler/backend.h"
#include "compiler/frontend/job.h"

void code_for_kernel(Job *job, const Binary *binary, const KernelInfo *kernel, CodeFacts facts,
                     Inspection *inspection);
void code_for_variables(Job *job, const Binary *binary, Isa isa);
