/* The few operations that built-ins cannot express in OpenCL C. Each target's compiler supplies
 * them. The work-item functions (get_global_id, get_local_id, get_group_id, get_global_size,
 * get_local_size, get_enqueued_local_size, get_num_groups, get_global_offset, get_work_dim) and
 * printf are supplied in the same way, under their own names. */
#pragma once

#include "abi/combine.h"
#include "abi/image.h"

#define PURE_PRIMITIVE __attribute__((const))

/* Facts about the target, which fold to constants before any optimisation. */
PURE_PRIMITIVE bool __sorrel_has_fma(void);
/* True where the estimates below are good to 2^-14 and are right for zeros, infinities and
 * subnormals. Elsewhere they must not be called. */
PURE_PRIMITIVE bool __sorrel_has_estimates(void);
/* True where the rough estimates below exist. Elsewhere they must not be called. */
PURE_PRIMITIVE bool __sorrel_has_rough_estimates(void);
/* True where exponent, fraction, scale and lookup exist. Elsewhere they must not be called. */
PURE_PRIMITIVE bool __sorrel_has_scaling(void);
/* True where floor, ceil, trunc and roundeven are each one vector instruction. */
PURE_PRIMITIVE bool __sorrel_has_rounding(void);
/* True where the approximations below exist. Elsewhere they must not be called. */
PURE_PRIMITIVE bool __sorrel_has_approximations(void);
/* True where a sub-group's work-items may stay apart after their paths have met again. */
PURE_PRIMITIVE bool __sorrel_lanes_drift(void);
/* True where the program was built with -cl-fast-relaxed-math or -cl-unsafe-math-optimizations. */
PURE_PRIMITIVE bool __sorrel_relaxed_math(void);

/* exponent is logb. fraction is |x| times the power of two that brings it into [3/4, 3/2); it is 1
 * for zeros and +infinity, and a NaN below zero. scale is x * 2^floor(n), rounded once.
 * lookup picks from a named table of 16 by the low 4 bits of its key. */
#define DECLARE_ARITHMETIC(type)                                     \
    PURE_PRIMITIVE type __sorrel_reciprocal_estimate_##type(type x); \
    PURE_PRIMITIVE type __sorrel_rsqrt_estimate_##type(type x);      \
    PURE_PRIMITIVE type __sorrel_exponent_##type(type x);            \
    PURE_PRIMITIVE type __sorrel_fraction_##type(type x);            \
    PURE_PRIMITIVE type __sorrel_scale_##type(type x, type n);       \
    PURE_PRIMITIVE type __sorrel_lookup_##type(type key, constant type *table);
DECLARE_ARITHMETIC(float)
DECLARE_ARITHMETIC(double)

/* Good to 2^-11. They take subnormal arguments and results for zeros. */
PURE_PRIMITIVE float __sorrel_rough_reciprocal(float x);
PURE_PRIMITIVE float __sorrel_rough_rsqrt(float x);

/* The first three are good to 2 ulp. The others have an absolute error of about 2^-21, for angles
 * within a turn of zero. */
PURE_PRIMITIVE float __sorrel_approximate_rsqrt(float x);
PURE_PRIMITIVE float __sorrel_approximate_sqrt(float x);
PURE_PRIMITIVE float __sorrel_approximate_exp2(float x);
PURE_PRIMITIVE float __sorrel_approximate_log2(float x);
PURE_PRIMITIVE float __sorrel_approximate_sin(float x);
PURE_PRIMITIVE float __sorrel_approximate_cos(float x);

/* From a call with true to the next call, atomic operations and fences concern only the work-group.
 * It must not be called unless __sorrel_has_scopes(). */
PURE_PRIMITIVE bool __sorrel_has_scopes(void);
void __sorrel_narrow_scope(bool is_narrow);

/* Both order all memory among the work-items that they hold up. */
void __sorrel_barrier(void);
void __sorrel_sub_group_barrier(void);

/* GROUP_SCRATCH_BYTES of local memory, aligned for any scalar, for the work-group functions. */
PURE_PRIMITIVE local void *__sorrel_group_scratch(void);

/* Sub-groups are runs of this many work-items, in the order of get_local_linear_id. */
PURE_PRIMITIVE uint __sorrel_sub_group_size(void);
/* The linear id within the work-group. */
PURE_PRIMITIVE uint __sorrel_local_linear_id(void);

/* Bit i is set if the sub-group's i-th work-item is active here and passes true. */
uint __sorrel_sub_group_ballot(bool predicate);
uint __sorrel_sub_group_shuffle(uint value, uint source);

/* Work-items that are not active count as `identity`. `how` and `exclusive` must fold to constants;
 * `cluster` is a power of two, the same for the whole sub-group. */
#define DECLARE_COMBINERS(type)                                                              \
    type __sorrel_sub_group_reduce_##type(int how, type value, type identity, uint cluster); \
    type __sorrel_sub_group_scan_##type(int how, type value, type identity, bool exclusive);
DECLARE_COMBINERS(int)
DECLARE_COMBINERS(long)
DECLARE_COMBINERS(half)
DECLARE_COMBINERS(float)
DECLARE_COMBINERS(double)

/* Overloaded for every image type; the result points into the argument block. */
#define DECLARE_DESCRIPTOR_OF(image_type)                                                       \
    __attribute__((overloadable)) PURE_PRIMITIVE constant ImageDescriptor *__sorrel_descriptor( \
        image_type image);
PURE_PRIMITIVE uint __sorrel_sampler_bits(sampler_t sampler);

/* The address space that a generic pointer came from. */
enum { PRIVATE_SPACE = 0, GLOBAL_SPACE = 1, LOCAL_SPACE = 3 };
PURE_PRIMITIVE uint __sorrel_address_space(const generic void *pointer);
