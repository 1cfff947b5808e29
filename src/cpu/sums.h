/* Copies, one for each thread, of the buffers that a kernel only adds to. Threads add to their own
 * without locks and without taking cache lines from each other, and the totals follow at the end.
 */
#pragma once

#include "abi/code.h"
#include "abi/launch.h"
#include "core/commands/command.h"
#include "core/threads/loop.h"

typedef struct SumCopies SumCopies;

/* Sets `block->copied_sums`. NULL if copies would not pay, or memory is short. */
SumCopies *sums_begin(const Command *command, Sums sums, LaunchBlock *block, Cores cores,
                      uint64_t expected_time);

/* Whether other code for the same kernel can take over. */
bool sums_suit(const SumCopies *copies, Sums sums);

/* A launch block whose arguments lead to copies that are the caller's until it returns them. */
LaunchBlock *sums_borrow(SumCopies *copies);
void sums_return(LaunchBlock *block);

/* Adds the copies to the buffers. */
void sums_end(SumCopies *copies);
