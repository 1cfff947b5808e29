/* What the worker's program can be started to do. */
#pragma once

#include <glib.h>
#include <stdio.h>

enum { EXIT_BUILD_FAILED = 1, EXIT_TROUBLE = 2 };

/* Each returns the exit status. The first answers the library's requests until it hangs up; the
 * others are `sorrel build` and `sorrel cache`. */
int run_serve(int argc, char **argv);
int run_build(int argc, char **argv);
int run_cache(int argc, char **argv);

/* Prints with control characters and invalid UTF-8 made harmless. */
G_GNUC_PRINTF(2, 3) void command_print(FILE *stream, const char *format, ...);

/* Prints a complaint and yields EXIT_TROUBLE. */
#define command_trouble(format, ...) \
    (command_print(stderr, "%s: " format "\n", g_get_prgname(), ##__VA_ARGS__), EXIT_TROUBLE)
