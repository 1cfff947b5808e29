/* The library functions that LLVM calls where a processor has no instruction. */
#pragma once

#include <stdint.h>

/* 0 for any other name. */
uintptr_t imports_find(const char *name);
