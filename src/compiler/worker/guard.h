/* The limits on a compile, and the last words of one that breaks them or crashes.
 *
 * Those go to stderr, which the library turns into the build log. */
#pragma once

/* Once, at the start. */
void guard_install(void);

/* Gives the next compile its full share of time. */
void guard_restart_clock(void);
