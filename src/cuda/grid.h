/* Gives a launch to the driver, as one grid or several (see abi/grid.h). */
#pragma once

#include "abi/grid.h"
#include "core/programs/tiers.h"
#include "cuda/gpu.h"

enum { MAX_ARGUMENT_WORDS = (CUDA_MAX_PARAMETER_BYTES - sizeof(GridBlock)) / sizeof(uint64_t) };

/* Within a GPU_SCOPE. */
CudaResult grid_issue(const Device *device, const Command *command, const KernelCode *code,
                      CudaStream stream, const unsigned char *printf_buffer);
