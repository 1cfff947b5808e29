/* What the runtime hands to a kernel on an NVIDIA GPU. Read by both C and OpenCL C.
 *
 * A work-group is a block of threads. A range takes several grids of blocks if it passes CUDA's
 * limits, or if its last work-groups are smaller than the others. The kernel's parameters are a
 * GridBlock and the argument block. Its dynamic shared memory is CodeInfo's `scratch_fixed` bytes,
 * and then the memory behind local pointer arguments. CodeInfo says where a block runs several
 * work-groups; it then has such memory for each of those that run abreast. */
#pragma once

/* Unused axes have size 1 and offset 0. */
typedef struct GridBlock {
    unsigned long global_size[3];
    unsigned long global_offset[3];
    unsigned long local_size[3]; /* As enqueued. */
    unsigned long group_count[3];
    unsigned long first_group[3]; /* Of this grid. */
    unsigned long work_dim;
    unsigned long shared_size;   /* Of one work-group's dynamic shared memory. */
    unsigned long printf_buffer; /* The address of a PrintfBuffer. */
    unsigned long variables;     /* The address of the program's GRID_VARIABLES_SYMBOL. */
    unsigned long zero;          /* Which no compiler can know. */
} GridBlock;

/* An array of the addresses of the program-scope variables. */
#define GRID_VARIABLES_SYMBOL "sorrel_variables"
/* All the strings that a kernel's printf records can point to. */
#define GRID_STRINGS_SYMBOL "sorrel_strings"

enum {
    WARP_SIZE = 32,
    MAX_BLOCK_SIZE = 1024,
    MAX_BLOCK_DEPTH = 64,
    /* In a block of at most this many threads, each can have as many registers as it can name. */
    SMALL_BLOCK_SIZE = 256,
    SMALL_LOCAL_ARGUMENTS = 4096, /* In bytes. */
    MAX_GRID_WIDTH = 0x7fffffff,
    MAX_GRID_HEIGHT = 0xffff, /* And depth. */
};

static inline unsigned long grid_limit(unsigned axis) {
    return axis == 0 ? MAX_GRID_WIDTH : MAX_GRID_HEIGHT;
}
