/* The library of built-in functions, which is compiled into the worker as bitcode. */
#pragma once

#include <llvm-c/Core.h>
#include <stdbool.h>

/* Whether the library defines this mangled name. */
bool builtins_define(const char *name);

/* Gives a body, with internal linkage, to each built-in that the portable module uses, directly or
 * not. What stays declared are LLVM intrinsics and the primitives of builtins/primitives.h. */
void builtins_link(LLVMModuleRef module);
