/* All that the loader knows about the processor. */
#pragma once

#include <elf.h>
#include <stdbool.h>
#include <stdint.h>

enum { RELOCATION_MACHINE = EM_X86_64 };

/* Each symbol has one within reach of the code: its entry in the global offset table, and a jump
 * through that for calls which go too far. */
typedef struct Slot {
    uintptr_t address;
    unsigned char jump[8];
} Slot;

void relocation_fill_slot(Slot *slot, uintptr_t address);

/* `room` counts the bytes from `place` to the end of its section. Fails if the type is unknown or
 * the result does not fit. */
bool relocation_apply(const Elf64_Rela *relocation, const Slot *slot, unsigned char *place,
                      uint64_t room);
