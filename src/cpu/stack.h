/* For kernels whose frames may not fit the calling thread's stack. */
#pragma once

#include <stddef.h>

/* Calls `function` with these `size` bytes for its stack. */
void stack_call(void *memory, size_t size, void (*function)(void *), void *argument);
