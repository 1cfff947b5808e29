/* A built program: what is known of its kernels, and their machine code.
 *
 * Machine code is made per kernel and per set of facts when it is first asked for, and stays loaded
 * as long as the executable lives. Every function may be called from any thread. */
#pragma once

#include "abi/bytes.h"
#include "abi/code.h"
#include "abi/isa.h"
#include "abi/kernel.h"
#include "abi/launch.h"
#include "core/accelerator.h"

#include <stddef.h>

typedef struct Executable Executable;

typedef struct KernelCode {
    CodeFacts facts;
    CodeInfo info;
    union { /* NULL if no code could be made. */
        KernelEntry *entry;
        DeviceModule *module;
    };
    const char *failure; /* Then says why. */
    size_t host_bytes;   /* Of its object file; 0 for an accelerator's. */
} KernelCode;

/* What to do about code that is not loaded yet. */
typedef enum CodeWait {
    CODE_BLOCKING,      /* Take it from the disk cache, or wait for the compiler. */
    CODE_IF_CACHED,     /* Look in the disk cache, which costs a system call each time. */
    CODE_IN_BACKGROUND, /* Have another thread get it. Asking again is a cheap way to poll. */
} CodeWait;

/* From a copy of an executable binary that this compiler wrote. On failure it returns NULL and
 * stores a log, for the caller to free, which is NULL if memory ran out. */
Executable *executable_create(Bytes binary, char **log);
void executable_release(Executable *executable);

/* Replaces an executable by its twin for an accelerator, which has its own code and variables and
 * lives as long as it does. */
cl_int executable_for(Executable **executable, const Device *accelerator, Isa isa);
/* ISA_COUNT and NULL unless it is such a twin. The latter also if it has no variables. */
Isa executable_device_isa(const Executable *executable);
const DeviceModule *executable_device_variables(const Executable *executable);

/* Built with -cl-opt-disable, so that every tier gives the one-lane code. */
bool executable_is_unoptimised(const Executable *executable);
bool executable_has_argument_info(const Executable *executable);
uint64_t executable_variables_size(const Executable *executable);
uint32_t executable_kernel_count(const Executable *executable);
const KernelInfo *executable_kernel(const Executable *executable, uint32_t index);
/* NULL if no kernel has this name. */
const KernelInfo *executable_find_kernel(const Executable *executable, const char *name);

/* A pointer that all the objects of one kernel share. It starts NULL, and is given to free() when
 * the executable goes. */
_Atomic(void *) *executable_kernel_state(Executable *executable, const KernelInfo *kernel);

/* NULL if the code is not there yet or, when blocking, if memory ran out. Code that is loaded is
 * found without a lock, by a walk over the kernel's variants. The caller bounds their number. */
const KernelCode *executable_code(Executable *executable, const KernelInfo *kernel,
                                  const CodeFacts *facts, CodeWait wait);

/* Notes that a launch ran for `time` without code that was asked for in the background. */
void executable_hasten_code(Executable *executable, const KernelInfo *kernel,
                            const CodeFacts *facts, uint64_t time);
/* Takes back such a request, unless work on it has begun. Says whether it did. */
bool executable_withdraw_code(Executable *executable, const KernelInfo *kernel,
                              const CodeFacts *facts);
