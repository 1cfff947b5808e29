/* The passes that turn a kernel into the work of one work-item on a CPU. */
#pragma once

#include "compiler/cpu/kernel.h"

/* Gives generic pointers the spaces that they are known to be in. */
void address_spaces_resolve(Kernel *kernel);

#define LOCAL_LINEAR_ID "__sorrel_local_linear_id"

/* Chooses the layout, and then does the next. */
void layout_choose(Kernel *kernel);
/* Replaces get_global_id and its like. */
void work_items_answer(Kernel *kernel, Layout layout);
/* Tells LLVM how far the parameters can go. */
void work_items_describe_ranges(const Kernel *kernel);
/* The size of every work-group along an axis; 0 if unknown or not the same for all. */
uint64_t work_items_known_size(const Kernel *kernel, unsigned axis);
uint64_t work_items_known_global_size(const Kernel *kernel, unsigned axis);

/* Finds the buffers that are only added to. */
void sums_find(Kernel *kernel);

/* Turns each compare-and-swap loop into a call. */
void retries_outline(const Kernel *kernel);

/* These give variables their places in the thread's memory. */
void local_memory_place(Kernel *kernel);
void private_memory_place(Kernel *kernel);
