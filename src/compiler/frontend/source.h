/* Compiles OpenCL C to the portable module: Clang's unoptimised output for spir64. */
#pragma once

#include "compiler/frontend/options.h"

typedef struct SourceFile {
    const char *name;
    Bytes text;
} SourceFile;

/* `sources` holds the program and then its embedded headers. NULL on failure. */
LLVMModuleRef source_compile(Job *job, const SourceFile *sources, size_t count,
                             const Options *options);
