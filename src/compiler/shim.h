/* What the worker needs of Clang and LLVM that has no C interface. */
#pragma once

#include <llvm-c/Core.h>
#include <llvm-c/TargetMachine.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ShimFile {
    bool is_directory;
    const char *text; /* Followed by a zero byte, and valid until Clang returns. */
    size_t size;
    uint64_t device, inode; /* Equal for two paths to one file. */
} ShimFile;

/* All that Clang sees of the world, and all that it tells. */
typedef struct ClangHost {
    /* Returns 0 or an errno value. */
    int (*open)(struct ClangHost *host, const char *path, ShimFile *file);
    void (*log)(struct ClangHost *host, const char *text, size_t size);
    /* Called for each token that the preprocessor handles and each macro that it expands. */
    void (*step)(struct ClangHost *host);
    bool rejected_arguments;
    bool used_clock; /* The source expanded __DATE__ or __TIME__. */
} ClangHost;

/* Runs `clang -cc1` with these arguments. NULL on failure. */
LLVMModuleRef shim_run_clang(LLVMContextRef context, const char *const *arguments, size_t count,
                             ClangHost *host);

/* Reads a function's body in a module from LLVMGetBitcodeModuleInContext2. */
bool shim_materialize(LLVMValueRef function);
/* Reads what is left of such a module. */
bool shim_materialize_module(LLVMModuleRef module);
/* Makes a function a declaration, whether or not its body has been read. */
void shim_delete_body(LLVMValueRef function);

/* The handler gets LLVM's and C++'s failed allocations, and must not return. */
void shim_on_out_of_memory(void (*handler)(void *unused, const char *reason, bool diagnose));

/* To be freed with free(). A name that is not mangled comes back as it is. */
char *shim_demangle(const char *name);

/* Whether an instruction reads or writes memory, or has any other effect. */
bool shim_touches_memory(LLVMValueRef instruction);
/* An upper bound of an instruction's unsigned value, or of all its elements. */
uint64_t shim_greatest_value(LLVMValueRef value);
void shim_set_type(LLVMValueRef value, LLVMTypeRef type);
/* Lets a global be defined anywhere in the address space. */
void shim_set_preemptible(LLVMValueRef global);
/* Declares that a function touches only memory which no pointer reaches. */
void shim_set_own_memory_only(LLVMValueRef function);
/* Drops flags such as nsw, with which an instruction may yield poison. */
void shim_drop_poison_flags(LLVMValueRef instruction);
/* LLVMSetFastMathFlags can only add flags. */
void shim_drop_fast_math_flags(LLVMValueRef instruction);
/* Moves `first` and what follows to a new block, to which the old one jumps. */
LLVMBasicBlockRef shim_split_block(LLVMValueRef first);
LLVMValueRef shim_clone_function(LLVMValueRef function);
bool shim_is_irreducible(LLVMValueRef function);
/* After how many trips some exit leaves the loop of each header; 0 if none has a constant. */
void shim_trip_counts(LLVMValueRef function, const LLVMBasicBlockRef *headers, unsigned *trips,
                      unsigned count);
void shim_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);
/* Turns the constant expressions that hold `constant` into instructions. */
void shim_expand_constant_users(LLVMValueRef constant);
/* Turns an atomicrmw or a cmpxchg into plain instructions. */
void shim_lower_atomic(LLVMValueRef instruction);

/* NULL if there is none, where LLVM's own would crash. */
LLVMDbgRecordRef shim_first_debug_record(LLVMValueRef instruction);
void shim_drop_debug_records(LLVMValueRef instruction);
/* The DIGlobalVariable of a global, or NULL. */
LLVMMetadataRef shim_debug_variable(LLVMValueRef global);
/* Has objects carry a .stack_sizes section. */
void shim_emit_stack_sizes(LLVMTargetMachineRef machine);

LLVMValueRef shim_call_intrinsic(LLVMBuilderRef builder, unsigned id, LLVMTypeRef result,
                                 LLVMValueRef *arguments, unsigned count);
bool shim_intrinsic_is_elementwise(unsigned id);
/* Whether the vector form of an elementwise intrinsic keeps this operand scalar. */
bool shim_intrinsic_operand_is_scalar(unsigned id, unsigned operand);

#ifdef __cplusplus
}
#endif
