/* Reads SPIR-V into a portable module like those that Clang makes from source.
 *
 * Clang's metadata for arguments and attributes is optional. */
#pragma once

#include "abi/bytes.h"

#include <glib.h>
#include <llvm-c/Core.h>

typedef struct SpecConstant {
    uint32_t id;
    uint32_t size; /* In bytes; 1 for a boolean. */
    uint64_t value;
} SpecConstant;

/* The bytes are aligned to a word but otherwise unchecked. On failure these say why in `log`. */

/* Appends each specialisation constant's id and size to an array of SpecConstant. */
bool spirv_list_constants(Bytes il, GArray *constants, GString *log);

/* `constants` holds those that the application has set. NULL on failure. */
LLVMModuleRef spirv_read(LLVMContextRef context, Bytes il, const GArray *constants, GString *log);
