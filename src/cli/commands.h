/* The sub-commands of `sorrel`. Each gets its name and arguments, and returns the exit status. */
#pragma once

#include "terminal/usage.h"

int command_run(char **words);
int command_info(char **words);
int command_in_worker(char **words);
