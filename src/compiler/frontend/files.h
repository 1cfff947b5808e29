/* The files that Clang sees: those supplied in memory, laid over the disk. Their size also sets how
 * much work the preprocessor may do. */
#pragma once

#include "compiler/frontend/job.h"
#include "compiler/shim.h"

/* Always supplied: the types and macros of OpenCL C. */
#define BASE_HEADER_NAME "/<sorrel>/opencl-c-base.h"

typedef struct Files {
    ClangHost host;
    Job *job;             /* Gets Clang's messages, and each path that was tried on the disk. */
    GHashTable *supplied; /* By canonical path. */
    uint64_t steps_left;  /* Of the preprocessor. */
    GHashTable *tried;    /* What was found on the disk, by the path as Clang spelt it. */
    bool has_ptx;         /* Files from now on may hold inline PTX. */
} Files;

void files_init(Files *files, Job *job);
void files_clear(Files *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Files, files_clear)

/* A relative name is relative to the working directory. The first file of a name counts. */
void files_supply(Files *files, const char *name, Bytes text);
