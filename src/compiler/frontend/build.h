/* The three ways to a program binary. Each leaves it in the job's result, or fails the job. */
#pragma once

#include "abi/binary.h"
#include "compiler/frontend/source.h"

void build_from_source(Job *job, BinaryType type, const SourceFile *sources, size_t count,
                       const Options *options);

/* `constants` is an array of SpecConstant. */
void build_from_il(Job *job, BinaryType type, Bytes il, const GArray *constants,
                   const Options *options);

void build_from_binaries(Job *job, const Bytes *binaries, size_t count, const Options *options);

/* The module is read as its parts are needed. NULL on failure. */
LLVMModuleRef build_open_module(Job *job, const Binary *binary);
