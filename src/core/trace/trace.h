/* Records where the time goes, for `sorrel run` (see abi/trace.h). */
#pragma once

#include "abi/trace.h"
#include "core/programs/executable.h"

/* Set as the library is loaded. */
extern bool trace_is_on;

/* A record that is still being written. Without one, the functions below do nothing. */
typedef struct TraceSpan {
    TraceSheet *sheet;
    TraceRecord *record;
} TraceSpan;

/* `queue` is NULL for a copy that needs none. */
TraceSpan trace_begin_command(const Queue *queue, const Device *device, const Command *command);
TraceSpan trace_begin_build(void);
TraceSpan trace_begin_code(Activity activity, const KernelInfo *kernel, const CodeFacts *facts);

/* The code that this thread's latest command ended in. */
void trace_note_code(const KernelCode *code);
/* Names a build after its kernels. */
void trace_name_build(TraceSpan span, const Executable *executable);

static inline Outcome trace_outcome(bool succeeded, bool was_cached) {
    return !succeeded ? OUTCOME_FAILED : was_cached ? OUTCOME_CACHED : OUTCOME_DONE;
}

void trace_end(TraceSpan span, Outcome outcome);
