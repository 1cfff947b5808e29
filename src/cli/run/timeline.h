/* `sorrel run --trace`: writes records in the JSON Trace Event Format, which Perfetto opens. */
#pragma once

#include "abi/trace.h"

typedef struct Timeline Timeline;

/* Times count from `origin`. These two complain if they fail. */
Timeline *timeline_open(const char *path, uint64_t origin);
bool timeline_close(Timeline *timeline);

void timeline_add(Timeline *timeline, const TraceSheet *sheet, const TraceRecord *record);
