/* The math, common and geometric functions of double. */
#define real double
#define PICK(for_float, for_double) for_double
#include "builtins/math/double_tables.h"
#include "builtins/math/functions.h"
