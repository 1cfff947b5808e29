/* Points in a stream, for the host and other streams to wait for. See Accelerator. */
#pragma once

#include "cuda/gpu.h"

Mark *gpu_mark(Stream stream, bool is_timed);
void gpu_free_mark(const Device *device, Mark *mark);
const char *gpu_wait(Stream stream, Mark *mark);
const char *gpu_follow(Stream follower, unsigned leader, Mark *mark);
uint64_t gpu_time_between(const Device *device, Mark *first, Mark *second);
