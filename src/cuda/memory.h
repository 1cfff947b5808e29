/* The GPU's memory, and host memory that it reaches. See Accelerator. */
#pragma once

#include "cuda/gpu.h"

const char *gpu_allocate(Stream stream, size_t size, unsigned char **address);
void gpu_free(Stream stream, unsigned char *address, size_t size);

void *gpu_allocate_pinned(const Device *device, size_t size);
void gpu_free_pinned(const Device *device, void *address);
bool gpu_pin(const Device *device, void *address, size_t size);
void gpu_unpin(const Device *device, void *address);

/* Whether the driver may take the address for one that gpu_pin has pinned. */
bool gpu_is_near_pin(const void *address);
