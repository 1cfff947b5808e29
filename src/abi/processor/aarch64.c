/* Little-endian AArch64, with those relocations of "ELF for the Arm 64-bit Architecture" that
 * position-independent code of the small model has. */
#include "abi/processor.h"
#include "abi/relocation.h"

#include <string.h>

Isa processor_isa(void) { return ISA_NEON; }

void processor_pause(void) { __asm__ volatile("yield"); }

/* Arm's cores notice runs of whole lines by themselves, and such stores are ordered as any are. */
void processor_stream(void *target, const void *source, size_t size) {
    memcpy(target, source, size);
}

void processor_finish_streaming(void) {}

/* The modes of FPCR are in its high half, and the flags of FPSR in its low one. */
static FloatState float_state(void) {
    uint64_t modes, flags;
    __asm__ volatile("mrs %0, fpcr; mrs %1, fpsr" : "=r"(modes), "=r"(flags));
    return modes << 32 | flags;
}

static void set_modes(uint64_t modes) { __asm__ volatile("msr fpcr, %0" : : "r"(modes)); }

FloatState processor_reset_float_state(void) {
    FloatState state = float_state();
    if (state >> 32) set_modes(0);
    return state;
}

void processor_restore_float_state(FloatState state) {
    FloatState changed = float_state() ^ state;
    if (changed >> 32) set_modes(state >> 32);
    if (changed & UINT32_MAX) __asm__ volatile("msr fpsr, %0" : : "r"(state & UINT32_MAX));
}

const Elf64_Half relocation_machine = EM_AARCH64;

/* ldr x16, .-8, which is `address`; then br x16. The ABI leaves x16 free for this. */
Slot relocation_slot(uintptr_t address) { return (Slot){address, 0xd61f020058ffffd0}; }

/* An address takes two instructions: ADRP for its block of 4 KiB, whatever the size of a page, and
 * one that adds the rest. */
enum { BLOCK_BITS = 12, BLOCK_MASK = (1 << BLOCK_BITS) - 1 };

static Patch block_of(uintptr_t target, uintptr_t place) {
    Patch blocks = patch_signed((target >> BLOCK_BITS) - (place >> BLOCK_BITS), 21);
    if (!blocks.mask) return NO_PATCH;
    return (Patch){(blocks.bits & 3) << 29 | (blocks.bits >> 2 & 0x7ffff) << 5, 0x60ffffe0};
}

/* A load or store counts it in units of its own size. */
static Patch offset_in_block(uintptr_t target, unsigned unit) {
    if (target % unit) return NO_PATCH;
    return (Patch){(target & BLOCK_MASK) / unit << 10, BLOCK_MASK << 10};
}

/* It reaches 128 MiB either way. */
static Patch branch(int64_t distance) { return patch_signed(distance / 4, 26); }

Patch relocation_patch(const Elf64_Rela *relocation, const Slot *slot, uintptr_t place) {
    uintptr_t target = slot->address + relocation->r_addend;
    switch (ELF64_R_TYPE(relocation->r_info)) {
    case R_AARCH64_ABS64: return patch_signed(target, 64);
    case R_AARCH64_PREL64: return patch_signed(target - place, 64);
    case R_AARCH64_PREL32: return patch_signed(target - place, 32);
    case R_AARCH64_ADR_PREL_PG_HI21: return block_of(target, place);
    case R_AARCH64_ADD_ABS_LO12_NC:
    case R_AARCH64_LDST8_ABS_LO12_NC: return offset_in_block(target, 1);
    case R_AARCH64_LDST16_ABS_LO12_NC: return offset_in_block(target, 2);
    case R_AARCH64_LDST32_ABS_LO12_NC: return offset_in_block(target, 4);
    case R_AARCH64_LDST64_ABS_LO12_NC: return offset_in_block(target, 8);
    case R_AARCH64_LDST128_ABS_LO12_NC: return offset_in_block(target, 16);
    case R_AARCH64_ADR_GOT_PAGE: return block_of((uintptr_t)&slot->address, place);
    case R_AARCH64_LD64_GOT_LO12_NC: return offset_in_block((uintptr_t)&slot->address, 8);
    case R_AARCH64_JUMP26:
    case R_AARCH64_CALL26: {
        Patch near = branch(target - place);
        return near.mask ? near : branch((uintptr_t)&slot->jump - place);
    }
    default: return NO_PATCH;
    }
}
