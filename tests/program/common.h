/* What the tests of programs share. */
#pragma once

#include "support/process.h"
#include "support/registry.h"

#include <sys/types.h>

/* A kernel named `run` that stores the int `expression`. */
#define STORING(expression) "kernel void run(global int *out) { *out = " expression "; }\n"

#define assert_contains(text, part) \
    if (!strstr(text, part)) fail_msg("\"%s\" is not in \"%s\"", part, text)

/* Not yet built. */
cl_program source_program(const char *source);
cl_program binary_program(GBytes *binary, cl_int *status);

/* Runs one work-item of a STORING kernel. */
int run_program(cl_program program);
/* Also checks that the build's log is empty. */
int run_source(const char *source, const char *options);

/* Expects the build to return `status` and to have `part` in its log. */
void expect_failure(const char *source, const char *options, cl_int status, const char *part);

/* Writes a file, and its folders, below the fixture's. Returns its path, for g_free. */
char *write_file(const char *name, const char *text, gssize size);

/* A worker that serves this process, or 0 if it has none. */
pid_t find_worker(void);
pid_t await_worker(void);
/* Waits until a new worker has computed for a while. */
pid_t await_busy_worker(void);

/* Builds a program that the cache cannot answer. */
cl_int build_something_new(void);
/* Clang compares each overload of a function with all before it, which here takes many minutes. */
char *endless_source(void);
