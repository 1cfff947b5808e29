/* All that the back end knows about the processor. x86.c implements it. */
#pragma once

#include <llvm-c/TargetMachine.h>

#include "abi/isa.h"
#include "compiler/ir/ir.h"
#include "compiler/lower/lower.h"

typedef struct Target {
    const char *processor;
    unsigned register_bytes, register_count;
    bool has_mask_registers;
    /* The narrowest element, in bytes, for which each is one instruction; 0 if there is none. */
    unsigned masked_access_from, gather_from, scatter_from;
    TargetFacts facts;
} Target;

const Target *target_for(Isa isa);

static inline bool target_supports(unsigned narrowest, unsigned element_bytes) {
    return narrowest && element_bytes >= narrowest;
}

/* Made once and kept. */
LLVMTargetMachineRef target_machine(const Target *target, bool quick);

/* Gives a finished function the attributes that the code generator goes by. */
void target_set_attributes(Value function);

/* Replaces calls to the arithmetic primitives, whose names may have a suffix for their width. */
void target_lower_primitives(Value function);
