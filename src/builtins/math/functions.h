/* Every function that is written once for `real`. */
#pragma once

#include "builtins/math/arithmetic.h"
#include "builtins/math/common.h"
#include "builtins/math/error_function.h"
#include "builtins/math/exponential.h"
#include "builtins/math/gamma.h"
#include "builtins/math/geometric.h"
#include "builtins/math/hyperbolic.h"
#include "builtins/math/inverse_trigonometric.h"
#include "builtins/math/logarithm.h"
#include "builtins/math/power.h"
#include "builtins/math/remainder.h"
#include "builtins/math/representation.h"
#include "builtins/math/root.h"
#include "builtins/math/rounding.h"
#include "builtins/math/trigonometric.h"
