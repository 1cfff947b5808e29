/* x86-64, with the relocations of the System V ABI's supplement for it. */
#include "abi/processor.h"
#include "abi/relocation.h"

#include <emmintrin.h>

static bool has_byte_and_bit_extensions(void) {
    return __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512vpopcntdq") &&
           __builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("gfni");
}

Isa processor_isa(void) {
    if (__builtin_cpu_supports("x86-64-v4"))
        return has_byte_and_bit_extensions() ? ISA_AVX512_VBMI : ISA_AVX512;
    return __builtin_cpu_supports("x86-64-v3") ? ISA_AVX2 : ISA_SSE2;
}

void processor_pause(void) { _mm_pause(); }

void processor_stream(void *target, const void *source, size_t size) {
#pragma GCC unroll 4
    for (size_t i = 0; i < size / sizeof(__m128i); i++)
        _mm_stream_si128((__m128i *)target + i, _mm_loadu_si128((const __m128i_u *)source + i));
}

void processor_finish_streaming(void) { _mm_sfence(); }

FloatState processor_reset_float_state(void) {
    FloatState state = _mm_getcsr();
    if ((state & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK) _mm_setcsr(_MM_MASK_MASK);
    return state;
}

/* Reading the register is much cheaper than writing it. */
void processor_restore_float_state(FloatState state) {
    if (_mm_getcsr() != state) _mm_setcsr(state);
}

const Elf64_Half relocation_machine = EM_X86_64;

/* jmp *-14(%rip), which is `address`; then ud2. */
Slot relocation_slot(uintptr_t address) { return (Slot){address, 0x0b0ffffffff225ff}; }

Patch relocation_patch(const Elf64_Rela *relocation, const Slot *slot, uintptr_t place) {
    uint64_t relative = relocation->r_addend - place;
    Patch near = patch_signed(slot->address + relative, 32);
    switch (ELF64_R_TYPE(relocation->r_info)) {
    case R_X86_64_64: return patch_signed(slot->address + relocation->r_addend, 64);
    case R_X86_64_PC64: return patch_signed(slot->address + relative, 64);
    case R_X86_64_PC32: return near;
    case R_X86_64_PLT32:
        return near.mask ? near : patch_signed((uintptr_t)&slot->jump + relative, 32);
    case R_X86_64_GOTPCREL:
    case R_X86_64_GOTPCRELX:
    case R_X86_64_REX_GOTPCRELX: return patch_signed((uintptr_t)&slot->address + relative, 32);
    default: return NO_PATCH;
    }
}
