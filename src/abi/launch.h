/* What the runtime hands to a kernel's machine code on the CPU.
 *
 * A range is cut into tiles, numbered with x fastest. A tile is a work-group, unless the code
 * crosses groups (see CodeInfo): then it is any box that the runtime finds convenient. Tiles at the
 * far edges of the range may be partial. Along x and y, a crossing tile is a whole number of packs
 * long unless it spans the range. */
#pragma once

#include "abi/check.h"

#include <stdint.h>

/* Kernels append records to this and the runtime formats them after the launch. A record is a
 * PrintfRecord, then for each argument a uint64_t byte count and the value, padded to 8 bytes.
 * Scalars arrive promoted as in C; a vector arrives as its packed elements. */
typedef struct PrintfBuffer {
    uint64_t capacity;
    uint64_t used; /* Grows atomically, and passes `capacity` once records are being dropped. */
    unsigned char records[];
} PrintfBuffer;

typedef struct PrintfRecord {
    uint64_t size; /* With the arguments. The runtime zeroes the buffer, so 0 marks the end. */
    const char *format;
} PrintfRecord;

/* Unused axes have size 1 and offset 0. */
typedef struct LaunchBlock {
    uint64_t global_size[3];
    uint64_t global_offset[3];
    uint64_t local_size[3]; /* As enqueued; the last group of a non-uniform range is smaller. */
    uint64_t group_count[3];
    uint64_t tile_size[3];
    uint64_t tile_count[3];
    uint64_t work_dim;
    uint64_t local_arguments_size;
    uint64_t
        copied_sums; /* Those of the code's Sums that are the thread's own, and need no lock. */
    const void *arguments; /* Laid out as KernelArgument says. */
    PrintfBuffer *printf_buffer;
    FaultHandler *on_fault;
} LaunchBlock;

/* Runs tiles [first, end). `local_arguments` is the memory behind local pointer arguments and
 * `scratch` holds all other local and private memory. Both belong to the calling thread and are
 * aligned to MEMORY_ALIGNMENT. Floating-point state must be the processor's default. */
typedef void KernelEntry(const LaunchBlock *launch, uint64_t first, uint64_t end,
                         void *local_arguments, void *scratch);

#define KERNEL_ENTRY_SYMBOL "sorrel_kernel"

enum {
    MEMORY_ALIGNMENT = 128, /* That of long16, the widest type. */
    /* Bytes before and after each of the thread's two memories that code may read and
     * write back. */
    MEMORY_MARGIN = 2048,
    MAX_WORK_GROUP_SIZE = 4096,
    SUB_GROUP_SIZE = 16,
};
