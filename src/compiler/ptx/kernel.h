/* One kernel on its way to PTX, and the passes that generate.c runs on it. */
#pragma once

#include "abi/grid.h"
#include "compiler/lower/lower.h"

typedef struct GridKernel {
    LLVMModuleRef module;
    const KernelInfo *info;
    const CodeFacts *facts;
    Value entry;
    Value grid, arguments; /* Its parameters. */
    CodeInfo code;
} GridKernel;

/* entry.c */
void entry_create(GridKernel *kernel);
/* A field of the GridBlock that holds an address, read at the start of the kernel. */
Value entry_read_address(const GridKernel *kernel, size_t offset);
/* Has each primitive that the kernel calls answered from builtins/ptx. False if there is none. */
bool entry_redirect_primitives(const GridKernel *kernel);
void entry_apply_launch_facts(const GridKernel *kernel);
void entry_finish(const GridKernel *kernel);

/* globals.c */
/* The names of the variables that kernels share, in the order of their table. */
GPtrArray *globals_list_shared(LLVMModuleRef module);
void globals_read_from_table(const GridKernel *kernel, const GPtrArray *names);
void globals_define_table(LLVMModuleRef module);
void globals_gather_strings(LLVMModuleRef module);
void globals_place_local_memory(GridKernel *kernel);

/* accesses.c */
void accesses_describe_buffers(const GridKernel *kernel);
void accesses_mark_read_only(Value function);
void accesses_order_atomics(Value function);

/* arithmetic.c */
/* Gives the program's own float divisions and roots the error that OpenCL C allows them. */
void arithmetic_loosen(LLVMModuleRef module);
void arithmetic_protect_wrapping(Value function);

/* coarsen.c */
void coarsen_groups(GridKernel *kernel);

/* loops.c */
void loops_request_unrolling(Value function);

/* spaces.c. `function` is the only one in the module, or NULL. */
void spaces_renumber(LLVMModuleRef module, Value function);
