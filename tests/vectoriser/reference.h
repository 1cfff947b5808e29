/* Runs a case on the host, with no part of Sorrel involved. */
#pragma once

#include "case_file.h"

typedef enum Order { ORDER_FORWARDS, ORDER_BACKWARDS } Order;

/* The size of each of the case's parameters. */
const size_t *reference_parameter_sizes(const Case *test);

/* `arguments` holds the address of each argument's value. Work-groups run one after another, and
 * so do the work-items of each between barriers, both in the given order. */
void reference_run(const Case *test, const FixtureRange *range, void **arguments, Order order);
