/* Where pointers come from and how they are put together. */
#pragma once

#include "compiler/ir/ir.h"

/* Calls `visit` once for each value that `pointer` may be derived from by offsets, casts, selects
 * and phis: a variable, a parameter, a loaded pointer and so on. */
void address_visit_origins(Value pointer, void (*visit)(Value origin, void *data), void *data);

/* Whether `value` is one of those steps. */
bool address_is_derived(Value value);

/* Skips casts between address spaces, which change no bits on the CPU. */
Value address_strip_casts(Value pointer);

/* The size of what a getelementptr with a single index steps over. */
int64_t address_step(Value single_index_gep);

enum { MAX_ADDRESS_TERMS = 8 };

/* An address as root + constant + the sum of terms. */
typedef struct LinearAddress {
    Value root;
    int64_t constant;
    unsigned term_count;
    struct AddressTerm {
        Value value;
        int64_t scale;
        LLVMOpcode extension; /* How `value` gets 64 bits: LLVMSExt, LLVMZExt or 0. */
    } terms[MAX_ADDRESS_TERMS];
} LinearAddress;

/* Looks through getelementptrs that have a single index. */
LinearAddress address_linearise(Value pointer);

/* Whether the two differ only in their constants. */
bool address_same_terms(const LinearAddress *a, const LinearAddress *b);

/* Whether `pointer` is `root` plus a constant, which is stored in `offset`. */
bool address_is_offset_from(Value pointer, Value root, int64_t *offset);
