/* How wide a region should run. */
#pragma once

#include "compiler/cpu/shapes/shapes.h"

void flat_vectors_choose(const Kernel *kernel, Value function);

/* Widens the suitable loops of a region that runs at one lane (see own_loop.h). */
void own_loops_split(const Kernel *kernel, Value region);

enum { MAX_SLOTS = 16 };

/* For the tuned tier: sets the region's `pack` and `wide_is_masked`. */
void packs_choose(const Kernel *kernel, Region *region, unsigned most_slots);

/* The quick tier takes several parts only for a small loop that mostly waits for its own results.
 */
bool packs_are_cheap_to_compile(const Kernel *kernel, Value function);
bool packs_choose_quickly(Kernel *kernel, Region *region);

/* How many work-items' whole vectors should share a register. */
unsigned own_vectors_lanes(const Kernel *kernel);

/* An instruction that cannot be widened; NULL if there is none. */
Value one_lane_obstacle(const Kernel *kernel, Value function);
typedef struct Verdict {
    bool is_one_lane;
    bool is_in_doubt; /* Only running both forms can tell. */
    bool lanes_wait;  /* For each other in a loop, and the longer the more there are. */
} Verdict;

/* These remark on why a region runs at one lane. */
bool one_lane_is_needed(const Shapes *shapes);
Verdict one_lane_weigh(const Kernel *kernel, const Shapes *shapes);
