/* The ways of showing a report. */
#pragma once

#include "cli/info/report.h"

#include <stdio.h>

void show_summary(json_t *report);
void show_all(json_t *report);
void show_problems(json_t *report, FILE *out);

/* Prints the bare value for the first device, or says why there is none. */
bool show_value(json_t *report, const SqProperty *property);
/* Says on standard error why the device does not meet the condition. */
void show_unmet(const Place *place, const SqCondition *condition);

/* Prints how two arrays of Place differ, and returns whether they do. With `whole`, a device that
 * has no counterpart is a difference. */
bool show_differences(GArray *left, GArray *right, bool whole);
