/* Makes one measurement on several platforms. */
#pragma once

#include "measure.h"

enum { MAX_PLATFORMS = 8 };

/* The first platform is the one being judged. */
typedef struct Contest {
    const char *names[MAX_PLATFORMS], *libraries[MAX_PLATFORMS];
    int platform_count, rounds;
    cl_device_type device_type;
    bool first_uses_spirv;
} Contest;

/* One figure for each platform, infinite where it failed. */
typedef struct Row {
    double values[MAX_PLATFORMS];
} Row;

/* Those of the first round, and the least of all rounds. */
typedef struct Table {
    Row cold[FIGURE_COUNT], best[FIGURE_COUNT];
} Table;

Table contest_run(const Contest *contest, Measure *measure, const char *subject);

/* Zeroed, and shared with the processes that are forked later. */
void *contest_shared_memory(size_t size);
