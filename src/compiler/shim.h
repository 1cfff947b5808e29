/* What the worker needs of Clang and LLVM that has no C interface. */
#pragma once

#include <llvm-c/Core.h>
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

#ifdef __cplusplus
}
#endif
