/* How much faster Sorrel is on all cores than on one. */
#pragma once

#include "contest.h"

#include <stdbool.h>

/* Prints a row for each platform and kernel file. Without files it uses launches of
 * many lengths. */
bool scaling_report(const Contest *contest, char **paths);
