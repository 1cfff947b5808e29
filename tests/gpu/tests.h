/* What only a GPU has: memory of its own, streams, grids, faults, and a CPU beside it. */
#pragma once

#include "support/registry.h"

enum { COUNT = 1 << 16 };

/* Here the fixture's context holds the CPU too. */
extern cl_device_id cpu;
extern cl_command_queue cpu_queue;

/* From kernels.cl. */
cl_kernel gpu_kernel(const char *name);

void expect_ints(cl_mem buffer, size_t count, cl_int value);
