/* The one pool of threads: a worker for each core, started when it is first needed.
 *
 * Workers run tasks and take part in loops (see loop.h). An application thread that waits is a
 * guest of the pool and does the same, but only for what it waits for. The first worker stands in
 * for that thread: it is the last to be woken, so that a guest and the other workers fill the cores
 * exactly and a result needs no hand-over. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Says whom a task is of interest to: its queue, and its position there. */
typedef struct Ticket {
    const void *owner;
    uint64_t number;
} Ticket;

typedef struct Interest {
    const void *owner;
    uint64_t first, last;
} Interest;

/* NULL is a worker's interest, which covers everything. */
static inline bool interest_covers(const Interest *interest, Ticket ticket) {
    return !interest || (ticket.owner == interest->owner && ticket.number >= interest->first &&
                         ticket.number <= interest->last);
}

typedef struct Task {
    /* May return a task that has become ready, which this thread is best placed to run. */
    struct Task *(*run)(struct Task *task);
    Ticket ticket;
    struct Task *next;
} Task;

void pool_submit(Task *task);

/* Runs a task here, and those that follow from it as far as they are of interest. */
void pool_run(Task *task, const Interest *interest);

/* Works as a guest until `*status` is 0 or less, or there has been nothing to do for a while. */
void pool_help(const Interest *interest, const atomic_int *status);

/* The rest is for loops. */

enum { NOT_A_WORKER = -1 };
int pool_current_worker(void);
Ticket pool_current_ticket(void);

/* Tells spinning threads to look for work. */
void pool_announce(void);

/* Wakes at most `limit` of the workers in [first, end) that sleep, and says how many. */
unsigned pool_wake(unsigned first, unsigned end, unsigned limit);

/* Wakes this worker to fill a loop's first seat, unless a guest is about to. */
void pool_wake_stand_in(unsigned worker);
