/* The arguments that functions are tried on: the same in every run. */
#pragma once

#include "functions.h"

/* The first samples are pairs of special values; the rest are random, and rounded to `precision`.
 */
#define SPECIAL_SAMPLES 2304

void samples_fill(Arguments *samples, size_t count, const Function *function,
                  const Precision *precision);
