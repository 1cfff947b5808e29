/* Tells debuggers and profilers of code that is in no file. */
#pragma once

#include "core/compile/loader.h"

typedef struct Announcement Announcement;

/* `loaded` must outlive the result, which is NULL if it has no image or memory is short. */
Announcement *announce_to_debugger(const Loaded *loaded);
/* Takes NULL too. */
void announce_withdraw(Announcement *announcement);

/* Adds a line to the map that perf reads, /tmp/perf-PID.map. */
void announce_to_perf(const Loaded *loaded, const char *kernel, const char *tier);
