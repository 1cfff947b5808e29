/* The state of one request to the compiler. */
#pragma once

#include "abi/protocol.h"

#include <glib.h>
#include <llvm-c/Core.h>

typedef struct Job {
    LLVMContextRef context; /* Owns the job's modules. Its errors go to the log. */
    GString *log;
    ReplyStatus status;
    Writer result;
    Writer files;    /* As in Reply. */
    bool used_clock; /* The result may differ next time. */
} Job;

Job *job_new(void);
void job_free(Job *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

/* Fails the job, with a line in its log that starts with the source position of `instruction`, if
 * there is one and it has one. Returns false. */
G_GNUC_PRINTF(3, 4) bool job_error_at(Job *job, LLVMValueRef instruction, const char *format, ...);
#define job_error(job, ...) job_error_at(job, NULL, __VA_ARGS__)
