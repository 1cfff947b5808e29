/* The instruction sets that there is code for. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Each architecture's are in rising order: one includes those before it. */
typedef enum Isa {
    ISA_SSE2,        /* x86-64 */
    ISA_AVX2,        /* x86-64-v3 */
    ISA_AVX512,      /* x86-64-v4 */
    ISA_AVX512_VBMI, /* And what Ice Lake and Zen 4 add for bytes and bits. */
    ISA_NEON,        /* ARMv8.0 */
    ISA_COUNT,       /* Of the CPU's. It also stands for none. */
    /* PTX for NVIDIA's compute capabilities. The driver assembles each for any later GPU too. */
    ISA_SM_75,
    ISA_SM_80,
    ISA_SM_90,
    ISA_PTX_END,
} Isa;

#define ISA_NAMES "sse2, avx2, avx512, avx512vbmi, neon, or a GPU's sm_75, sm_80, sm_90"

static inline bool isa_is_ptx(Isa isa) { return isa > ISA_COUNT && isa < ISA_PTX_END; }

const char *isa_name(Isa isa);
unsigned isa_register_bytes(Isa isa);

/* Looks up a name in any letter case; ISA_COUNT if there is none. */
Isa isa_from_name(const char *name);

/* The best that this processor runs, capped by SORREL_ISA. */
Isa isa_selected(void);
