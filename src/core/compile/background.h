/* Threads that do errands, the most missed first. They exist only while there are some. Both
 * functions need the lock. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Errand {
    struct Errand *next;
    void (*run)(struct Errand *errand); /* Called without the lock. */
    uint64_t missed; /* How long the application has run without its result, in nanoseconds. */
} Errand;

/* Fails if there can be no thread. A forked child inherits no errands. */
bool background_add(Errand *errand);

/* Adds to the time for which a queued errand has been missed. */
void background_hasten(Errand *errand, uint64_t time);
