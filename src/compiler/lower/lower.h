/* Lowering that every target shares. Each pass is in the file of its name. */
#pragma once

#include "abi/code.h"
#include "abi/kernel.h"
#include "compiler/ir/ir.h"

/* A target's instructions that convert real numbers to integers. */
typedef enum Conversions {
    CONVERSIONS_ARE_SIGNED,
    CONVERSIONS_OF_BOTH_SIGNS,
    CONVERSIONS_SATURATE, /* Just as LLVM's saturating intrinsics do. */
} Conversions;

/* What the built-ins and the shared passes may ask about the target. */
typedef struct TargetFacts {
    bool has_fma, has_estimates, has_rough_estimates, has_scaling, has_rounding;
    bool has_half_fma, has_approximations, lanes_drift, has_scopes;
    Conversions conversions;
    unsigned sub_group_size;
} TargetFacts;

enum { ARGUMENT_ALIGNMENT = 8 };

/* Ends the one block of `root` with a call of the kernel, on the argument block at `block`. */
void lower_kernel_call(Value root, Value block, const KernelInfo *kernel);
/* The argument, other than a value, that `origin` is loaded from; NULL if there is none. */
KernelArgument *argument_behind(Value origin, Value arguments, const KernelInfo *kernel);

/* Pads the local and private variables that ask for more than a device aligns to. */
void lower_large_alignments(Value root);

/* Program-scope variables in the global address space, and the constants that point to them, are
 * defined by one module, and are declared under the same names by every variant of every kernel. */
#define VARIABLE_PREFIX "variable."
void variables_import(LLVMModuleRef module);
void variables_export(LLVMModuleRef module);

/* Links the built-ins and inlines everything into `root`, the only function left. Decides every
 * floating-point question and undefined result, so that later optimisation cannot change a result.
 */
void lower_inline(Value root, const TargetFacts *target);

/* Images, samplers and events become pointers. `root` makes the first two from pointers with calls
 * to functions whose names start with this. */
#define HANDLE_FROM_POINTER "sorrel.handle."
void lower_handles(Value root);

/* printf appends a record to the PrintfBuffer that `buffer` points to. */
void lower_printf(Value root, Value buffer);

/* Loads from the argument block at `arguments` become constants where `facts` knows them. */
void lower_known_arguments(Value root, Value arguments, const CodeFacts *facts);

/* A pure function from a local argument's offset to its address. The target lowers it. */
#define LOCAL_ARGUMENT_ADDRESS "sorrel.local_argument"
#define BARRIER "__sorrel_barrier"
#define GROUP_SCRATCH "__sorrel_group_scratch"

/* Tells LLVM which accesses cannot overlap, in a way that still stops them at barriers. Returns
 * whether every pointer comes from an argument or a variable. */
bool lower_alias_scopes(Value root, Value arguments, const KernelInfo *kernel,
                        bool distinct_buffers);

/* Whether the scopes of two accesses prove them apart. */
bool alias_scopes_are_disjoint(Value a, Value b);
void alias_scopes_copy(Value to, Value from);
/* Puts an access in the one scope of all the memory that the compiler lays out by itself. */
void alias_scopes_mark_own(Value access);

/* memcpy and memset become loads and stores. */
void lower_block_copies(Value root);

/* Casts between vectors and scalars become shifts, so that no vector is left after scalarising. */
void lower_vector_casts(Value root);

/* Leaves one spelling for each operation: a getelementptr has one 64-bit index, a disjoint `or` is
 * an `add`, and hints to the optimiser and checks that cannot fail are gone. */
void lower_spellings(Value root);

/* Asks for the loops to be unrolled whose counters are worth much more as constants. */
void lower_unroll_requests(Value root);
/* Asks for the loop that ends in `latch` to be unrolled `count` times, or fully if that is 0. */
void unroll_request(Block latch, unsigned count);
