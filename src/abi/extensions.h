/* The one registry of what Sorrel supports: extensions, language features, language versions and
 * SPIR-V. The queries' strings and lists and the kernel compiler's macros all come from it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum CapabilityKind {
    CAPABILITY_API_EXTENSION = 1 << 0,
    CAPABILITY_LANGUAGE_EXTENSION = 1 << 1, /* A macro in every version of OpenCL C. */
    CAPABILITY_LANGUAGE_FEATURE = 1 << 2,   /* A macro from OpenCL C 3.0 on. */
    CAPABILITY_LANGUAGE_VERSION = 1 << 3,
    CAPABILITY_IL = 1 << 4,
    CAPABILITY_SPIRV_INSTRUCTION_SET = 1 << 5,
    CAPABILITY_SPIRV_EXTENSION = 1 << 6,
    CAPABILITY_NVIDIA_EXTENSION = 1 << 7, /* Only NVIDIA's GPUs have it. */

    CAPABILITY_EXTENSION = CAPABILITY_API_EXTENSION | CAPABILITY_LANGUAGE_EXTENSION,
} CapabilityKind;

typedef struct Capability {
    CapabilityKind kind;
    const char *name;
    uint8_t major, minor, patch;
} Capability;

enum { MAX_CAPABILITIES = 128 };

extern const Capability capabilities[];
extern const size_t capability_count;

/* The values of SPIR-V's Capability operand that modules may declare. */
extern const uint32_t spirv_capabilities[];
extern const size_t spirv_capability_count;
