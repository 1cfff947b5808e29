/* The rows of --math: each math function, in float and in double. */
#pragma once

#include "measure.h"

#include <glib.h>

GStrv math_list(void);

/* The subject is a row's name. Gives FIGURE_RUN. */
Measure math_measure;
