/* How wide a region should run. */
#pragma once

#include "compiler/cpu/vectoriser/shapes.h"

void flat_vectors_choose(const Kernel *kernel, Value function);

/* The pack for the tuned tier. */
Pack packs_choose(const Kernel *kernel, Value function);

/* An instruction that cannot be widened; NULL if there is none. */
Value one_lane_obstacle(Value function);
/* If so, these remark on why. */
bool one_lane_is_needed(const Shapes *shapes);
bool one_lane_is_better(const Kernel *kernel, const Shapes *shapes);
