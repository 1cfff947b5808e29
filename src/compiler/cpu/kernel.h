/* One kernel on its way through the CPU back end.
 *
 * The kernel first becomes the item function, which does the work of one work-item. That is cut at
 * its barriers into regions, each region is widened to run a pack of work-items, and the driver
 * loops over tiles, regions and packs. */
#pragma once

#include "compiler/cpu/generate.h"
#include "compiler/cpu/targets/target.h"
#include "compiler/ir/ir.h"

/* The parameters of the item function, of its regions and of their widened forms. */
typedef enum Parameter {
    PARAMETER_LAUNCH,
    PARAMETER_ARGUMENTS,
    PARAMETER_LOCAL_ARGUMENTS,
    PARAMETER_LOCAL_VARIABLES,
    /* Private arrays and what is kept across barriers. Each variable of size s is an array with
     * ITEM_COUNT elements, of which a work-item owns the one at ITEM. */
    PARAMETER_ITEM_MEMORY,
    PARAMETER_ITEM_MEMORY_END,
    /* What all work-items keep alike across barriers: as it was at the last one, and for the next.
     */
    PARAMETER_SHARED_BEFORE,
    PARAMETER_SHARED_AFTER,
    PARAMETER_GROUP, /* Three 64-bit ids. The parameters from the next on have 32 bits. */
    PARAMETER_SIZE = PARAMETER_GROUP + 3, /* Three: the size of this very work-group. */
    PARAMETER_X = PARAMETER_SIZE + 3,     /* What the three mean depends on the Layout. */
    PARAMETER_Y,
    PARAMETER_Z,
    PARAMETER_ITEM,
    PARAMETER_ITEM_PITCH, /* From ITEM to that of the next row. */
    PARAMETER_ITEM_COUNT,
    PARAMETER_ACTIVE, /* Lanes from this one on lie past the end of the row. */
    PARAMETER_COUNT,
} Parameter;

typedef enum Layout {
    LAYOUT_ACROSS_GROUPS, /* X, Y and Z count through the whole range. */
    LAYOUT_ROWS,          /* X, Y and Z are the local id. */
    LAYOUT_LINEAR,        /* X is the linear local id, so short rows fold into one register. */
} Layout;

/* `lanes` and `parts` are powers of two. */
typedef struct Pack {
    unsigned lanes, parts, rows;
} Pack;

enum { MAX_PARTS = 8, MAX_PACK_WIDTH = 4 * MAX_LANES };

static inline unsigned pack_width(Pack pack) { return pack.lanes * pack.parts; }

typedef struct Region {
    Value scalar;
    unsigned lowest_successor; /* The first region that this one may leave work for. */
    Pack pack;
    /* Runs a whole pack. Returns false, having done nothing, if the pack breaks
     * what it assumes. NULL in the quick tier, and where work-items run singly. */
    Value wide;
    bool wide_is_masked; /* Else every lane must be on, and the ends of rows run narrowly. */
    /* Runs one register of work-items in any circumstances. NULL if `wide` always does, and
     * `scalar` at one lane. */
    Value narrow;
} Region;

typedef struct Kernel {
    LLVMModuleRef module;
    const KernelInfo *info;
    const CodeFacts *facts;
    const Target *target;
    Inspection *inspection;
    GString *log; /* A pass that cannot go on says why here. */

    Value item, driver;
    Layout layout;
    unsigned lanes;
    unsigned lane_axis; /* The axis of the range that has changed places with x. */
    bool has_sub_groups;
    bool keeps_vectors; /* Nothing is scalarised. */
    bool signals; /* It has atomic or volatile accesses, so other threads may await its stores. */
    bool small_objects; /* Every object that it reaches is within SMALL_LAUNCH_MAX_BYTES. */
    uint64_t extent[3]; /* How far X, Y and Z go; 0 if not known. */
    uint64_t local_bytes, item_bytes, shared_bytes;
    GArray *regions; /* Of Region. The first starts the kernel. */
    CodeInfo code;
    LLVMMetadataRef subprogram; /* The kernel's, if a debugger is to see it. */
} Kernel;

/* Marks a store that goes past the caches. */
#define STREAMED "nontemporal"
#define SUB_GROUP_PREFIX "__sorrel_sub_group_"

static inline Region *kernel_region(const Kernel *kernel, unsigned index) {
    return &g_array_index(kernel->regions, Region, index);
}

/* item.c */
Value item_function_new(LLVMModuleRef module, const char *name, Type result);
void item_wrap_kernel(Kernel *kernel);
/* Reads a field of the launch block, at a byte offset. */
Value item_launch_field(Builder *builder, Value launch, size_t offset, Type type);
/* Whether `load` reads memory that does not change while a region runs. */
bool item_load_is_invariant(Value load);
/* Reserves `bytes` for each work-item. The result stands for the array that holds them. */
uint64_t item_memory_reserve(Kernel *kernel, uint64_t bytes);
Value item_memory_array(Builder *builder, Value function, uint64_t reservation);

/* barriers/: fills in `regions`. */
void regions_cut(Kernel *kernel);

/* driver.c */
void driver_build(Kernel *kernel);

/* debug_info.c: before inlining, after scalarising and at the very end. */
void debug_info_mark_variables(Kernel *kernel);
void debug_info_hold_variables(Kernel *kernel);
void debug_info_attach(const Kernel *kernel);

/* remarks.c: notes for `sorrel build`. `instruction` gives the source line and may be NULL. */
void remark(const Kernel *kernel, Value instruction, const char *text);
