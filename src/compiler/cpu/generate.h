/* The CPU back end: from the portable module to machine code.
 *
 * The result is a position-independent ELF relocatable object. It reaches everything outside itself
 * through the global offset table: program-scope variables in the global address space, memcpy,
 * memmove, memset, and the libm and libgcc functions that LLVM calls for instructions that a
 * processor lacks (fma, floor, half conversions and the like). */
#pragma once

#include "compiler/backend.h"

/* The names that `print_after` takes, in running order, ending in NULL. */
const char *const *cpu_pass_names(void);

/* Each of these takes over `module`, which has no built-ins linked yet. `inspection` may be NULL.
 */

/* An object that defines KERNEL_ENTRY_SYMBOL. */
void cpu_generate_kernel(LLVMModuleRef module, const KernelInfo *info, const CodeFacts *facts,
                         Inspection *inspection, Generated *result);

/* An object that defines the program-scope variables of the global address space, under the names
 * by which all the program's kernels import them. */
void cpu_generate_variables(LLVMModuleRef module, uint32_t isa, Generated *result);
