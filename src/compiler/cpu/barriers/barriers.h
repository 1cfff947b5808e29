/* The barrier engine. Each barrier is a point at which a work-item stops and later resumes, and a
 * region is all that can run from one such point without passing another.
 *
 * A region ends by noting which region comes next. The driver always runs the first region that has
 * work, for the whole work-group. state.c decides what is kept meanwhile, and
 * regions.c makes the regions. */
#pragma once

#include "compiler/cpu/shapes/shapes.h"

/* Where a value waits. Shared memory starts with one byte a region, set if it has work. */
typedef struct Slot {
    bool is_shared;  /* Kept once for the work-group. */
    uint64_t offset; /* In shared memory, or a reservation of item memory. */
    Type type;
    bool *is_taken; /* By region. */
} Slot;

typedef struct Resume {
    const Node *node;
    GPtrArray *live; /* Values that the region needs from before. */
    GPtrArray *kept; /* Those that it, or the recomputation of the others, takes from slots. */
} Resume;

typedef struct Barriers {
    Kernel *kernel;
    Shapes *shapes;
    Resume *resumes; /* By region. The first is the function's entry. */
    unsigned count;
    /* Work-items may finish early or wait at different barriers, so each notes where it is. */
    bool tracks_items;
    Slot position;
    GHashTable *slot_of_value; /* Lacks the values that are recomputed. */
    GPtrArray *live_by_node;
} Barriers;

/* The item function must be canonical, with each barrier at the end of its block. */
Barriers *barriers_new(Kernel *kernel);
void barriers_free(Barriers *barriers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Barriers, barriers_free)

static inline bool node_ends_in_barrier(const Node *node) {
    Value last = LLVMGetPreviousInstruction(LLVMGetBasicBlockTerminator(node->block));
    return last && ir_calls(last, BARRIER);
}

/* inductions.c */
void inductions_split(Kernel *kernel);
