/* Launches kernels, one at a time or as a graph. */
#pragma once

#include "cuda/gpu.h"

void gpu_choose_group_size(const Device *device, Range *range, bool must_divide);
cl_int gpu_prepare_launch(const Device *device, Command *command);
const char *gpu_launch(Stream stream, const Command *command);

const char *gpu_replay(Stream stream, CommandBuffer *buffer);
void gpu_free_graph(const Device *device, DeviceGraph *graph);
