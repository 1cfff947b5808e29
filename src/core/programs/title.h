/* The right to run a kernel's launches that fit one set of facts. Tuned code holds it, and may name
 * rivals. If it stays in use, each is compiled in turn and meets the holder in a contest. */
#pragma once

#include "core/programs/contest.h"
#include "core/programs/kernel.h"

typedef struct Title {
    _Atomic(const KernelCode *) holder, challenger;
    Contest contest;
    _Atomic uint64_t rivals_left; /* A set of approaches. */

    atomic_flag is_busy;     /* A thread that finds it set leaves the title alone. */
    uint64_t time, launches; /* Of the holder, since the last contest. */
} Title;

/* After a launch of the holder. The next rival is compiled once `price` is reached. */
void title_pay(Title *title, const Launch *launch, uint64_t time, uint64_t price);

/* After a launch that had a challenger. */
void title_award(Title *title, const KernelCode *challenger, Side winner);
