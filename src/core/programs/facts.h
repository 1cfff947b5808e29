/* What launches have in common, in the form that code can be specialised for. */
#pragma once

#include "core/programs/kernel.h"

/* Everything about this launch but its addresses, for the given instruction set and tier. */
CodeFacts facts_of_launch(const Command *command, uint32_t isa, Tier tier);

/* Only what nearly every launch of the kernel will share. A format that differs from those of the
 * `earlier` general code, if there is any, is not assumed again. */
CodeFacts facts_in_general(const Command *command, uint32_t isa, Tier tier,
                           const CodeFacts *earlier);

bool facts_hold(const CodeFacts *facts, const Command *command);

/* Drops those that do not hold for this launch. */
void facts_narrow(CodeFacts *facts, const Command *command);

/* Drops those that tend to vary: the global size and the arguments. */
void facts_drop_values(CodeFacts *facts);
