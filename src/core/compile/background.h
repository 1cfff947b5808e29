/* One thread that does errands in order. It exists only while there are some, and never holds up
 * the application's exit. */
#pragma once

#include <stdbool.h>

typedef struct Errand {
    struct Errand *next;
    void (*run)(struct Errand *errand); /* Called without the lock. */
} Errand;

/* With the lock held. Fails if there can be no thread. A forked child inherits no errands. */
bool background_add(Errand *errand);
