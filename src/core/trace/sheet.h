/* The files that trace records are written to. */
#pragma once

#include "core/trace/trace.h"

/* A copy of `head` with room for a name of this length, which `name` may be shorter than. It has no
 * record if tracing is off or has had to stop. */
TraceSpan trace_sheet_add(const TraceRecord *head, const char *name, size_t room);
void trace_sheet_release(TraceSheet *sheet);
