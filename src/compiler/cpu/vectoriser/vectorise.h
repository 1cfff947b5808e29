/* What the pipeline asks of the vectoriser, in that order. */
#pragma once

#include "compiler/cpu/kernel.h"

/* Sets `keeps_vectors`, which the tuned tier settles once loops are unrolled. */
void own_vectors_choose(Kernel *kernel);
void own_vectors_settle(Kernel *kernel);
void own_vectors_scalarise(Value function);

void lane_axis_choose(Kernel *kernel);
void strided_loops_unroll(Kernel *kernel);

/* As many as the range has work-items for. */
unsigned packs_most_lanes(const Kernel *kernel);
void packs_choose_lanes(Kernel *kernel);

void regions_vectorise(Kernel *kernel);

/* Leaves a region that runs at one lane to LLVM's vectorisers. */
void one_lane_leave_to_llvm(const Target *target, Value function);
