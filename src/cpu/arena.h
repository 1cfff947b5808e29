/* Each thread's memory for the local and private variables of the kernel that it runs. */
#pragma once

#include <stddef.h>

/* At least `size` bytes, aligned to MEMORY_ALIGNMENT, that stay valid until this thread's next
 * call. NULL if memory is short. */
void *arena_reserve(size_t size);
