/* The rows of --calls: what applications ask of a platform besides running their own code. */
#pragma once

#include "measure.h"

#include <glib.h>

GStrv calls_list(void);

/* The subject is a row's name. Gives FIGURE_RUN, infinite where the platform lacks the feature. */
Measure calls_measure;
