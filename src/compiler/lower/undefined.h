/* Gives a value to what OpenCL C leaves without one. LLVM would take such a result for impossible,
 * and then drop the very test that a kernel guards its memory with, or not in every tier. */
#pragma once

#include "compiler/lower/lower.h"

/* Before any folding: a divisor of zero counts as one, and dividing by -1 wraps. */
void undefined_divisions(Value function);

/* Before any folding: a real number that is out of an integer's range converts to whatever the
 * target's instruction gives, at every width. */
void undefined_conversions(Value function, const TargetFacts *target);
/* It hides a conversion's operand from LLVM, whose scalariser cannot split it. */
#define CONVERSION_FENCE "llvm.arithmetic.fence"
void undefined_split_fences(Value function);
/* Folds the conversions that have become constant, if they are in range. */
void undefined_fold_conversions(Value function);

/* Turns variables into registers, where one that was never set is zero. */
void undefined_promote_variables(Value function);

/* Signed arithmetic wraps, except where it adds up to an address: the vectoriser relies on that.
 * Until all is inlined, whatever a function hands on may be such an index. */
void undefined_overflows(Value function, bool is_whole_kernel);
