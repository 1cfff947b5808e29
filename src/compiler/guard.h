/* The limits on a compile, and the last words of one that breaks them or crashes.
 *
 * Those go to stderr, which the library turns into the build log. */
#pragma once

#include <stdint.h>

/* Once, at the start. */
void guard_install(void);

/* Gives the next compile its full share of time: `seconds`, or the default if that is 0. */
void guard_restart_clock(uint64_t seconds);

/* For a limit that is passed where there is no way to return. */
_Noreturn void guard_give_up(const char *reason);
