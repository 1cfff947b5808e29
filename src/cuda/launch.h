/* Launches kernels, and prints what they print. */
#pragma once

#include "cuda/gpu.h"

void gpu_choose_group_size(const Device *device, Range *range, bool must_divide);
cl_int gpu_prepare_launch(const Device *device, Command *command);
const char *gpu_launch(Stream stream, const Command *command);

/* The best there is. Counts towards tuning. */
const struct KernelCode *gpu_choose_code(const Command *command);
