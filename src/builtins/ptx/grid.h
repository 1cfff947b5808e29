/* In this folder, __ptx_NAME stands for the function or primitive NAME on NVIDIA GPUs, and an
 * assembler name calls an intrinsic of LLVM. */
#pragma once

#include "abi/grid.h"
#include "builtins/overloads.h"

/* The back end supplies these two. */
PURE_PRIMITIVE const private GridBlock *__ptx_grid(void);
PURE_PRIMITIVE bool __ptx_is_small_launch(void);
