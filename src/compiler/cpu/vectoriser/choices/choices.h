/* How wide a region should run. */
#pragma once

#include "compiler/cpu/shapes/shapes.h"

void flat_vectors_choose(const Kernel *kernel, Value function);

/* Widens the suitable loops of a region that runs at one lane (see own_loop.h). */
void own_loops_split(const Kernel *kernel, Value region);

/* For the tuned tier: sets the region's `pack` and `wide_is_masked`. */
void packs_choose(const Kernel *kernel, Region *region);

/* An instruction that cannot be widened; NULL if there is none. */
Value one_lane_obstacle(const Kernel *kernel, Value function);
/* If so, these remark on why. */
bool one_lane_is_needed(const Shapes *shapes);
bool one_lane_is_better(const Kernel *kernel, const Shapes *shapes);
