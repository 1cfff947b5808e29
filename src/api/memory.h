/* The checks that buffers, images and SVM share. */
#pragma once

#include "api/enqueue.h"
#include "core/memory/image.h"

#define KERNEL_ACCESS_FLAGS (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY)

cl_int check_memory_flags(cl_mem_flags flags, cl_mem_flags also_allowed);
cl_int check_host_pointer(cl_mem_flags flags, const void *host_pointer);

/* Checks the flags of a sub-buffer or an image on `parent`, and adds those that it inherits. */
cl_int inherit_memory_flags(const Memory *parent, cl_mem_flags *flags);

uint64_t largest_allocation(const Context *context);

cl_int check_buffer(const Context *context, const Memory *buffer);
cl_int check_image(const Context *context, const Memory *image);
cl_int check_buffer_range(const Context *context, const Memory *buffer, size_t offset, size_t size);
cl_int check_image_box(const Context *context, const Memory *image, const size_t *origin,
                       const size_t *region);

/* `access` is CL_MAP_ flags. */
cl_int check_host_access(const Memory *memory, cl_map_flags access);
cl_int check_map_flags(cl_map_flags flags);
cl_int check_migration_flags(cl_mem_migration_flags flags);
