/* The rows of --overheads: the fixed costs of a first result, a launch and a read. */
#pragma once

#include "measure.h"

/* Gives the figures from FIGURE_FIRST_RESULT to FIGURE_SMALL_READ. */
Measure overheads_measure;
