/* Command buffers as CUDA graphs. */
#pragma once

#include "cuda/gpu.h"

const char *gpu_replay(Stream stream, CommandBuffer *buffer);
void gpu_free_graph(const Device *device, DeviceGraph *graph);
