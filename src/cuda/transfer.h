/* Copies and fills. */
#pragma once

#include "cuda/gpu.h"

uint64_t gpu_transfer_estimate(const Command *command);
const char *gpu_transfer(Stream stream, const Command *command, Route route);

/* Within a GPU_SCOPE: copies bytes to the host, after the stream's work so far. */
CudaResult gpu_read(GpuStream *stream, void *target, unsigned char *source, size_t size);
