#pragma once

#include <stdbool.h>

/* Sets the environment so that ICD loaders find the library beside this program, and no other.
 * Complains and returns false if it cannot. */
bool loader_choose_sorrel(void);
