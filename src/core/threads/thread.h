/* The runtime's own threads. */
#pragma once

#include <stdbool.h>

/* A detached thread that takes none of the application's signals, and may run on any core that the
 * process may. */
bool thread_start(void *(*run)(void *), void *argument);
