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
    uint64_t blocks[3];    /* Along each axis, or zeros unless all sizes are known. */
    CodeInfo code;
} GridKernel;

/* For a block that runs several work-groups. More would leave a multiprocessor too few blocks. */
enum { MAX_SHARED_BYTES = 32 << 10 };

/* entry.c */
void entry_create(GridKernel *kernel);
Value entry_read_field(Builder *builder, const GridKernel *kernel, size_t offset, Type type);
/* A field of the GridBlock that holds an address, read at the start of the kernel. */
Value entry_read_address(const GridKernel *kernel, size_t offset);
void entry_limit_block_size(const GridKernel *kernel);
void entry_finish(const GridKernel *kernel);

/* primitives.c: renames the declarations that builtins/ptx answers. False if there is none. */
bool primitives_redirect(LLVMModuleRef module);

/* grid.c */
/* `name` is "tid" or "ctaid", and the result is below `end`. */
Value grid_read_register(Builder *builder, const char *name, unsigned axis, uint64_t end);
bool grid_reads_register(Value call, const char *name, unsigned axis);
void grid_apply_facts(GridKernel *kernel);
/* At most. */
uint64_t grid_block_size(const GridKernel *kernel);

/* globals.c */
/* The names of the variables that kernels share, in the order of their table. */
GPtrArray *globals_list_shared(LLVMModuleRef module);
void globals_read_from_table(const GridKernel *kernel, const GPtrArray *names);
void globals_define_table(LLVMModuleRef module);
void globals_gather_strings(LLVMModuleRef module);
/* By their initialisers. LLVM cannot write such variables as PTX. */
bool globals_point_in_circle(LLVMModuleRef module);
/* In the module's one function. `replacement` may itself use the variable. */
void globals_replace(Value variable, Value replacement);

/* shared_memory.c */
void shared_memory_place(GridKernel *kernel);
/* Those in use. The one that is only declared is the dynamic shared memory. */
GPtrArray *shared_memory_arrays(LLVMModuleRef module);
/* At most, of one array and of all. */
uint64_t shared_memory_size(const GridKernel *kernel, Value array);
uint64_t shared_memory_total(const GridKernel *kernel);
Value shared_memory_add_array(Value aligned_like, uint64_t size);

/* accesses.c */
void accesses_describe_buffers(const GridKernel *kernel);
void accesses_mark_read_only(Value function);

/* atomics.c */
void atomics_choose_scopes(Value function);
void atomics_lower_updates(Value function);

/* arithmetic.c */
/* Gives the program's own float divisions and roots the error that OpenCL C allows them. */
void arithmetic_loosen(LLVMModuleRef module);
void arithmetic_protect_wrapping(Value function);

/* coarsen.c */
void coarsen_groups(GridKernel *kernel);

/* loops.c */
void loops_request_unrolling(const GridKernel *kernel);

/* regroup.c and strides.c. Like coarsen.c, they need to know the blocks. */
void regroup_items(GridKernel *kernel);
unsigned strides_best_axis(const GridKernel *kernel);

/* spaces.c. `function` is the only one in the module, or NULL. */
void spaces_renumber(LLVMModuleRef module, Value function);
