/* `sorrel run --stats`: adds records up, and prints where the time went. */
#pragma once

#include "abi/trace.h"

#include <stdio.h>

typedef struct Stats Stats;

Stats *stats_new(void);
void stats_free(Stats *stats);
void stats_add(Stats *stats, const TraceSheet *sheet, const TraceRecord *record);
void stats_print(const Stats *stats, uint64_t elapsed, FILE *out);
