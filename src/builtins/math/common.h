/* The specification's common functions. */
#pragma once

#include "builtins/math/real.h"

ELEMENTWISE real max(real x, real y) { return at_least(x, y); }
ELEMENTWISE real min(real x, real y) { return at_most(x, y); }
ELEMENTWISE real clamp(real x, real low, real high) { return fmin(fmax(x, low), high); }
ELEMENTWISE real degrees(real x) { return x * (real)(180 / M_PI); }
ELEMENTWISE real radians(real x) { return x * (real)(M_PI / 180); }
ELEMENTWISE real mix(real x, real y, real a) { return mad(y - x, a, x); }
ELEMENTWISE real step(real edge, real x) { return x < edge ? 0.0f : 1.0f; }
ELEMENTWISE real sign(real x) { return x == x ? copysign(x == 0 ? 0 : (real)1, x) : 0; }

ELEMENTWISE real smoothstep(real edge0, real edge1, real x) {
    real t = clamp((x - edge0) / (edge1 - edge0), (real)0, (real)1);
    return t * t * mad(t, (real)-2, (real)3);
}
