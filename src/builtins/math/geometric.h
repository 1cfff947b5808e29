/* The geometric functions, and hypot. A sum of squares is used as it is unless it came close to
 * overflow or underflow; then the vector is scaled by a power of two and summed again. */
#pragma once

#include "builtins/math/root.h"
#include "builtins/math/wide.h"

#define SMALLEST_SAFE_SUM PICK(0x1p-100f, 0x1p-960)
#define GROWTH PICK(0x1p90f, 0x1p600)
#define SHRINKAGE PICK(0x1p-65f, 0x1p-513) /* No more than needed, which spares small elements. */

BUILTIN real dot(real p, real q) { return p * q; }
BUILTIN real dot(real2 p, real2 q) { return mad(p.y, q.y, dot(p.x, q.x)); }
BUILTIN real dot(real3 p, real3 q) { return mad(p.z, q.z, dot(p.xy, q.xy)); }
BUILTIN real dot(real4 p, real4 q) { return mad(p.w, q.w, dot(p.xyz, q.xyz)); }

/* Not fused, so that the product of a vector with itself is exactly zero. */
BUILTIN real3 cross(real3 p, real3 q) { return p.yzx * q.zxy - p.zxy * q.yzx; }
BUILTIN real4 cross(real4 p, real4 q) { return (real4)(cross(p.xyz, q.xyz), 0); }

BUILTIN real length(real p) { return fabs(p); }
BUILTIN real distance(real p, real q) { return fabs(p - q); }
BUILTIN real normalize(real p) { return fabs(p) > 0 ? copysign((real)1, p) : p; }

HELPER bool needs_rescaling(real sum) { return !is_within(sum, SMALLEST_SAFE_SUM, INFINITY); }
HELPER real rescaling(real sum) { return sum < 1 ? GROWTH : SHRINKAGE; }

#define DEFINE_LENGTHS(vector)                                                         \
    HELPER real rescaled_length(vector p, real sum) {                                  \
        p *= rescaling(sum);                                                           \
        return sqrt(dot(p, p)) * (sum < 1 ? 1 / GROWTH : 1 / SHRINKAGE);               \
    }                                                                                  \
    BUILTIN real length(vector p) {                                                    \
        real sum = dot(p, p), result = moderate_sqrt(sum);                             \
        if (RARELY(needs_rescaling(sum))) result = rescaled_length(p, sum);            \
        return result;                                                                 \
    }                                                                                  \
    BUILTIN real distance(vector p, vector q) { return length(p - q); }                \
    BUILTIN vector normalize(vector p) {                                               \
        real sum = dot(p, p);                                                          \
        if (RARELY(needs_rescaling(sum))) {                                            \
            /* Beside an infinity, brought down to 1, all else must vanish. */         \
            vector scaled = p * rescaling(sum);                                        \
            vector signs = fabs(p) == (real)INFINITY ? copysign((vector)1, p) : 0 * p; \
            p = dot(scaled, scaled) == INFINITY ? signs : scaled;                      \
            sum = dot(p, p) == 0 ? 1 : dot(p, p);                                      \
        }                                                                              \
        return p * rsqrt(sum);                                                         \
    }
DEFINE_LENGTHS(real2)
DEFINE_LENGTHS(real3)
DEFINE_LENGTHS(real4)

ELEMENTWISE real hypot(real x, real y) {
    real2 p = {x, y};
    real sum = dot(p, p), result = moderate_sqrt(sum);
    if (RARELY(needs_rescaling(sum)))
        result = fabs(x) == INFINITY || fabs(y) == INFINITY ? INFINITY : rescaled_length(p, sum);
    return result;
}
