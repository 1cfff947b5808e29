#include "core/compile/relocation.h"

#include <string.h>

void relocation_fill_slot(Slot *slot, uintptr_t address) {
    /* jmp *-14(%rip), which is `address`; then ud2. */
    *slot = (Slot){address, {0xff, 0x25, 0xf2, 0xff, 0xff, 0xff, 0x0f, 0x0b}};
}

static bool put_64(unsigned char *place, uint64_t room, uint64_t value) {
    if (room < sizeof value) return false;
    memcpy(place, &value, sizeof value);
    return true;
}

static bool put_32(unsigned char *place, uint64_t room, int64_t value) {
    int32_t narrow = (int32_t)value;
    if (room < sizeof narrow || narrow != value) return false;
    memcpy(place, &narrow, sizeof narrow);
    return true;
}

bool relocation_apply(const Elf64_Rela *relocation, const Slot *slot, unsigned char *place,
                      uint64_t room) {
    uint64_t relative = relocation->r_addend - (uintptr_t)place;
    switch (ELF64_R_TYPE(relocation->r_info)) {
    case R_X86_64_64: return put_64(place, room, slot->address + relocation->r_addend);
    case R_X86_64_PC64: return put_64(place, room, slot->address + relative);
    case R_X86_64_PC32: return put_32(place, room, slot->address + relative);
    case R_X86_64_PLT32:
        return put_32(place, room, slot->address + relative) ||
               put_32(place, room, (uintptr_t)slot->jump + relative);
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX: return put_32(place, room, (uintptr_t)&slot->address + relative);
    default: return false;
    }
}
