/* Copies and fills. */
#pragma once

#include "cuda/gpu.h"

uint64_t gpu_transfer_estimate(const Command *command);
const char *gpu_transfer(const Device *device, const Command *command, Route route);

/* Within a GPU_SCOPE: copies bytes to the host, after all the work so far. */
CudaResult gpu_read(Gpu *gpu, void *target, unsigned char *source, size_t size);
