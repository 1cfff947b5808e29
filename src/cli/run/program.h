/* Starts the user's program so that, to it and to the caller, `sorrel run` seems not to
 * be there. */
#pragma once

#include <stdbool.h>

/* Exit statuses, as env and timeout use them: the low ones belong to the program. */
enum { RUN_TROUBLE = 125, RUN_NOT_EXECUTABLE = 126, RUN_NOT_FOUND = 127 };

/* Replaces this process. If it cannot, it says why and returns an exit status. */
int program_become(char **words);

/* Runs it as a child and passes signals on, calling `tend` every so often, or again at once if
 * that returns true. Returns a wait status.
 * Signals stay blocked afterwards, so that a second Ctrl-C does not cut the results short. */
int program_supervise(char **words, bool (*tend)(void *context), void *context);

/* Returns the exit status of a program that had one, or else dies of the same signal. */
int program_imitate_end(int wait_status);
