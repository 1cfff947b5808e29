/* The math, common and geometric functions of float. */
#define real float
#define PICK(for_float, for_double) for_float
#include "builtins/math/float_tables.h"
#include "builtins/math/functions.h"
#include "builtins/math/native.h"
#include "builtins/math/rough.h"
