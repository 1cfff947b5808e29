/* The order in which a pack runs a function's blocks: partial linearisation (Moll and Hack, PLDI
 * 2018).
 *
 * Uniform branches stay branches. At a divergent one the pack takes the earlier side and defers the
 * other; from then on it never jumps past a deferred block. A block that may find no lane on tests
 * for that and is skipped, unless it is short and harmless. */
#pragma once

#include "compiler/cpu/shapes/shapes.h"

typedef struct Step {
    GArray *deferred;    /* Indices, rising, of the later nodes at which lanes may be waiting. */
    const Node *next[2]; /* Two for a uniform branch; none at the end. */
    const Node *skip_to; /* Where to go if no lane is on; NULL if that is not tested. */
    /* The node whose mask this one shares. That is itself if its edges must be collected, and the
     * entry if every lane that started is here. */
    const Node *mask_source;
    bool may_be_empty; /* While its instructions run. */
    bool mask_by_row;
} Step;

/* By node index. */
const Step *plan_new(Shapes *shapes);
void plan_free(const Shapes *shapes, const Step *steps);
