/* All that the loader of objects knows about the processor that it runs on. */
#pragma once

#include <elf.h>
#include <stdint.h>

/* The e_machine of its objects. */
extern const Elf64_Half relocation_machine;

/* Each symbol has one within reach of the code: its entry in the global offset table, and a jump
 * through that for calls which go too far. */
typedef struct Slot {
    uintptr_t address;
    uint64_t jump;
} Slot;

Slot relocation_slot(uintptr_t address);

/* New values for the bits of `mask` in a word of 4 bytes, or of 8 if the mask needs them. */
typedef struct Patch {
    uint64_t bits, mask;
} Patch;

#define NO_PATCH ((Patch){0, 0})

/* What to write at `place`. NO_PATCH if the type is unknown or the result does not fit. */
Patch relocation_patch(const Elf64_Rela *relocation, const Slot *slot, uintptr_t place);

/* For the low `width` bits of a word. NO_PATCH if they cannot hold the value. */
static inline Patch patch_signed(int64_t value, unsigned width) {
    int64_t sign = value >> (width - 1);
    return sign == 0 || sign == -1 ? (Patch){value, UINT64_MAX >> (64 - width)} : NO_PATCH;
}
