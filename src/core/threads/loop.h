/* Parallel loops on the pool. */
#pragma once

#include "core/threads/pool.h"
#include "core/threads/sync.h"

#define UNKNOWN_TIME UINT64_MAX

/* Consecutive workers of the pool. */
typedef struct Cores {
    unsigned first, count;
} Cores;

typedef struct Loop {
    void (*body)(void *context, uint64_t first, uint64_t end);
    void *context;
    uint64_t count;
    uint64_t expected_time; /* For one core, in nanoseconds. */
    Cores cores;
} Loop;

/* Whether a loop of this length is worth the other cores' trouble. */
bool loop_is_shared(uint64_t expected_time);

/* Returns when all of it has run, with the time that one core would have needed. */
uint64_t loop_run(const Loop *loop);

/* Takes part in a running loop, if one has room for this thread and work left. Then `spin`
 * starts anew, long enough for the loop's other threads to finish. */
bool loop_join(const Interest *interest, Spin *spin);

/* Whether the first seat of a running loop is still empty. */
bool loop_awaits_guest(void);
