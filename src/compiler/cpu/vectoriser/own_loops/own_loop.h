/* A kernel that is written for a CPU has groups of one work-item, and its parallel work is in loops
 * of its own. LLVM vectorises those unless they sum floating-point numbers, whose order must stay,
 * or call primitives that it does not know.
 *
 * Such a loop is split. What is carried from one iteration to the next stays a scalar loop. All
 * else becomes a function like a region, with the iterations as its lanes. */
#pragma once

#include "compiler/cpu/shapes/shapes.h"

/* What passes between the two parts is at most this large. */
enum { PASSED_BYTES = 8 };

typedef struct OwnLoop {
    const Flow *flow;
    const Loop *loop;
    Block before, after;
    Value counter, start, end, exit_branch;
    /* The loop goes on while its counter, plus this 0 or 1, compares so with `end`. */
    unsigned lead;
    LLVMIntPredicate goes_on;
    uint64_t trips;          /* 0 if that is no constant. */
    GPtrArray *instructions; /* In the order of the flow. */
    GHashTable *carried; /* Those that depend on an earlier iteration, other than by counting. */
} OwnLoop;

void own_loop_clear(OwnLoop *own);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OwnLoop, own_loop_clear)

/* Fills in `own`, and says whether the loop can be split. */
bool own_loop_examine(OwnLoop *own, const Flow *flow, const Loop *loop);

/* Whether `value` is an instruction of the loop. */
bool own_loop_has(const OwnLoop *own, Value value);
