/* The tests of the math library. Each takes a Precision as its state. */
#pragma once

#include "precision.h"
#include "support/fixture.h"

void stays_within_the_error_bounds(void **state);
void stays_within_the_relaxed_bounds(void **state);
void gives_exact_results(void **state);
void works_element_by_element(void **state);
void writes_to_every_address_space(void **state);

/* Builds `source` with T as the precision's type, T2 to T16 as its vectors, and EPSILON. */
cl_program build_for(const Precision *precision, const char *source, const char *options);
cl_kernel numbered_kernel(cl_program program, size_t number);
