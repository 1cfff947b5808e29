/* Runs the checks of the modules that assemble.h makes. */
#pragma once

#include "support/fixture.h"

typedef struct Checked {
    cl_program program;
    GPtrArray *checks;
} Checked;

cl_program program_from_module(GBytes *module);
Checked checked_new(const char *text);
void checked_clear(Checked *checked);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Checked, checked_clear)

/* Requires success and an empty log. */
void build_quietly(cl_program program, const char *options);

/* Runs the kernel `test` of a built program as one work-group and requires each check to hold.
 * `arguments` are those after `out`. */
void run_checks(cl_program program, const GPtrArray *checks, const FixtureArgument *arguments,
                size_t count);
void build_and_check(Checked checked, const FixtureArgument *arguments, size_t count);
