/* The one lock over programs, variants of code and workers. It is never held for a compile.
 *
 * A forked child gets it unlocked, but none of the threads that were at work. So work in progress
 * is stamped with an epoch, and counts as abandoned in any other. */
#pragma once

void compile_lock(void);
void compile_unlock(void);

/* With the lock held: sleeps until some thread calls compile_wake, or for no reason. */
void compile_wait(void);
void compile_wake(void);

/* Never 0. */
unsigned compile_epoch(void);
