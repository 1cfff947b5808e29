/* For tests of what Sorrel does to its process: children, threads and output. */
#pragma once

#include <sys/types.h>

/* Forks, and returns 0 in the child, where a failed check aborts. */
pid_t start_child(void);
/* Waits for a child, which must exit with status 0. */
void expect_success(pid_t child);
void run_in_child(void (*body)(void));

unsigned count_threads(void);

/* Between the two calls, what is written to the descriptor is kept. The text is for g_free. */
typedef struct Capture {
    int descriptor, saved;
} Capture;
Capture capture_start(int descriptor);
char *capture_end(Capture capture);
