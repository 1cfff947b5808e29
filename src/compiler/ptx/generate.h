/* The NVIDIA back end: from the portable module to PTX text, which the driver assembles. The
 * functions are those of cpu/generate.h, and abi/grid.h says how the code is called. */
#pragma once

#include "compiler/backend.h"

const char *const *ptx_pass_names(void);

void ptx_generate_kernel(LLVMModuleRef module, const KernelInfo *info, const CodeFacts *facts,
                         Inspection *inspection, Generated *result);

void ptx_generate_variables(LLVMModuleRef module, uint32_t isa, Generated *result);
