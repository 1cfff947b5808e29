/* A built program: what is known of its kernels, and their machine code.
 *
 * Machine code is made per kernel and per set of facts when it is first asked for, and stays loaded
 * as long as the executable lives. Every function may be called from any thread. */
#pragma once

#include <stddef.h>

#include "abi/code.h"
#include "abi/kernel.h"
#include "abi/launch.h"

typedef struct Executable Executable;

typedef struct KernelCode {
    CodeFacts facts;
    CodeInfo info;
    KernelEntry *entry;  /* NULL if no code could be made. */
    const char *failure; /* Then says why. */
} KernelCode;

/* What to do about code that is not loaded yet. */
typedef enum CodeWait {
    CODE_BLOCKING,      /* Take it from the disk cache, or wait for the compiler. */
    CODE_IF_CACHED,     /* Look in the disk cache, which costs a system call each time. */
    CODE_IN_BACKGROUND, /* Have another thread get it. Asking again is a cheap way to poll. */
} CodeWait;

uint32_t executable_kernel_count(const Executable *executable);
const KernelInfo *executable_kernel(const Executable *executable, uint32_t index);
/* NULL if no kernel has this name. */
const KernelInfo *executable_find_kernel(const Executable *executable, const char *name);

/* NULL if the code is not there yet or, when blocking, if memory ran out. Code that is loaded is
 * found without a lock, by a walk over the kernel's variants. The caller bounds their number. */
const KernelCode *executable_code(Executable *executable, const KernelInfo *kernel,
                                  const CodeFacts *facts, CodeWait wait);
