/* The sub-commands of `sorrel` that need the compiler or its cache. Each gets its name and
 * arguments, and returns the exit status. */
#pragma once

#include "terminal/usage.h"

int command_build(char **words);
int command_cache(char **words);
