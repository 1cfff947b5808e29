/* What a kernel's declaration says: its arguments and its attributes. */
#pragma once

#include "abi/kernel.h"
#include "compiler/frontend/job.h"

/* The texts are kept in `strings`. The caller frees `info->arguments`, whatever the outcome. */
bool signature_describe(Job *job, LLVMValueRef kernel, GStringChunk *strings, KernelInfo *info);
