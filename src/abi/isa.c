#include "abi/isa.h"

#include <cpuid.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

static const struct {
    const char *name;
    unsigned register_bytes;
} isas[ISA_PTX_END] = {
    [ISA_SSE2] = {"sse2", 16},  [ISA_AVX2] = {"avx2", 32},  [ISA_AVX512] = {"avx512", 64},
    [ISA_SM_75] = {"sm_75", 4}, [ISA_SM_80] = {"sm_80", 4}, [ISA_SM_90] = {"sm_90", 4},
};

const char *isa_name(Isa isa) { return isas[isa].name; }

unsigned isa_register_bytes(Isa isa) { return isas[isa].register_bytes; }

Isa isa_from_name(const char *name) {
    for (Isa isa = 0; isa < ISA_PTX_END; isa++)
        if (isa != ISA_COUNT && strcasecmp(name, isas[isa].name) == 0) return isa;
    return ISA_COUNT;
}

static Isa isa_of_processor(void) {
    if (__builtin_cpu_supports("x86-64-v4")) return ISA_AVX512;
    return __builtin_cpu_supports("x86-64-v3") ? ISA_AVX2 : ISA_SSE2;
}

Isa isa_selected(void) {
    Isa best = isa_of_processor();
    const char *name = getenv("SORREL_ISA");
    if (!name || !*name) return best;
    Isa cap = isa_from_name(name);
    if (cap >= ISA_COUNT) return ISA_COUNT;
    return cap < best ? cap : best;
}

uint64_t isa_processor_model(void) {
    static _Atomic uint64_t model; /* A virtual machine makes asking slow. */
    unsigned signature, unused, features;
    if (!model && __get_cpuid(1, &signature, &unused, &features, &unused))
        model = (uint64_t)features << 32 | signature;
    return model;
}
