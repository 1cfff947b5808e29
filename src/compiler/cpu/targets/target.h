/* All that the back end knows about processors. Each architecture has a file that describes its
 * targets, and a worker makes code for any of them. */
#pragma once

#include "abi/isa.h"
#include "compiler/ir/ir.h"
#include "compiler/lower/lower.h"

#include <llvm-c/TargetMachine.h>

typedef struct Architecture {
    const char *name, *triple; /* As LLVM has them. */
    void (*initialise)(void);
    void (*set_attributes)(Value function); /* Or NULL. */
    /* Gives arithmetic primitives their instructions. A name may have a suffix for its width. */
    void (*lower_primitives)(Value function);
} Architecture;

typedef struct Target {
    Isa isa;
    const Architecture *architecture;
    const char *processor, *features;
    unsigned register_bytes, register_count;
    bool has_mask_registers;
    bool has_long_arithmetic; /* Vectors of 64-bit integers multiply, and convert to and from reals.
                               */
    /* The narrowest element, in bytes, for which each is one instruction; 0 if there is none. */
    unsigned masked_access_from, gather_from, scatter_from;
    /* Picks 32-bit elements by index from the first one or two registers; NULL if that is slow. */
    Value (*permute)(Builder *builder, Value first, Value second, Value indices);
    unsigned permuted_registers;
    unsigned largest_table; /* In bytes. Beyond it, permutations take as long as a gather. */
    TargetFacts facts;
} Target;

/* target_for completes these with what the runtime knows too. */
extern Target target_sse2, target_avx2, target_avx512, target_avx512_vbmi, target_neon;

const Target *target_for(Isa isa);

static inline bool target_supports(unsigned narrowest, unsigned element_bytes) {
    return narrowest && element_bytes >= narrowest;
}

/* Made once and kept. */
LLVMTargetMachineRef target_machine(const Target *target, bool quick);

/* Gives a finished function the attributes that the code generator goes by. */
void target_set_attributes(const Target *target, Value function);

void x86_lower_primitives(Value function);
