/* The library functions that LLVM calls where a processor has no instruction. Some serve only
 * kernels that use Clang's own built-ins, such as __builtin_ldexp. */
#pragma once

#include <stdint.h>

/* 0 for any other name. */
uintptr_t imports_find(const char *name);
