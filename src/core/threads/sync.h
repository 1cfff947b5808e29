/* The runtime's one lock, its clock, and the two ways in which a thread waits. */
#pragma once

#include "abi/processor.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND };

/* Guards the event graph and the runtime's lists, for a few instructions at a time. Nothing is
 * called with it held. Being the only one, it lets fork() find all of them consistent. */
void runtime_lock(void);
bool runtime_try_lock(void);
void runtime_unlock(void);

/* Monotonic, in nanoseconds. */
uint64_t clock_now(void);
/* How long this thread has run. It takes a system call. */
uint64_t clock_of_thread(void);

/* A bounded busy wait: `for (Spin spin = {0}; !ready() && spin_again(&spin);)`. */
typedef struct Spin {
    uint64_t start;
    uint64_t grace; /* Time allowed beyond the usual limit. */
} Spin;

bool spin_again(Spin *spin);

/* Sleeps if `*word` is `value`. May return early. */
void futex_sleep(atomic_int *word, int value);
void futex_wake(atomic_int *word);
