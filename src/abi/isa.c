#include "abi/isa.h"

#include "abi/processor.h"
#include "abi/settings.h"

#include <strings.h>

static const struct {
    const char *name;
    unsigned register_bytes;
    Isa baseline; /* The first of its architecture. */
} isas[ISA_PTX_END] = {
    [ISA_SSE2] = {"sse2", 16, ISA_SSE2},     [ISA_AVX2] = {"avx2", 32, ISA_SSE2},
    [ISA_AVX512] = {"avx512", 64, ISA_SSE2}, [ISA_AVX512_VBMI] = {"avx512vbmi", 64, ISA_SSE2},
    [ISA_NEON] = {"neon", 16, ISA_NEON},     [ISA_SM_75] = {"sm_75", 4, ISA_SM_75},
    [ISA_SM_80] = {"sm_80", 4, ISA_SM_75},   [ISA_SM_90] = {"sm_90", 4, ISA_SM_75},
};

const char *isa_name(Isa isa) { return isas[isa].name; }

unsigned isa_register_bytes(Isa isa) { return isas[isa].register_bytes; }

Isa isa_from_name(const char *name) {
    for (Isa isa = 0; isa < ISA_PTX_END; isa++)
        if (isa != ISA_COUNT && strcasecmp(name, isas[isa].name) == 0) return isa;
    return ISA_COUNT;
}

Isa isa_selected(void) {
    Isa best = processor_isa();
    char name[SETTING_SIZE];
    if (!setting_read(SETTING_ISA, name)) return best;
    Isa cap = isa_from_name(name);
    if (cap != ISA_COUNT && isas[cap].baseline == isas[best].baseline)
        return cap < best ? cap : best;
    setting_reject(SETTING_ISA);
    return best;
}
