/* Arithmetic on sizes. */
#pragma once

#include "abi/rounding.h"

#include <stdbool.h>
#include <stdint.h>
#include <sys/param.h> /* MIN and MAX */

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The largest multiple of `step` up to `limit` that divides `size`, or 0. */
static inline uint64_t largest_divisor(uint64_t size, uint64_t limit, uint64_t step) {
    uint64_t divisor = MIN(size, limit) / step * step;
    while (divisor && size % divisor) divisor -= step;
    return divisor;
}

/* These stop at the largest value, which then fails any check against a real limit. */
static inline uint64_t saturating_add(uint64_t left, uint64_t right) {
    uint64_t sum;
    return __builtin_add_overflow(left, right, &sum) ? UINT64_MAX : sum;
}

static inline uint64_t saturating_multiply(uint64_t left, uint64_t right) {
    uint64_t product;
    return __builtin_mul_overflow(left, right, &product) ? UINT64_MAX : product;
}

static inline uint64_t volume(const uint64_t size[3]) {
    return saturating_multiply(saturating_multiply(size[0], size[1]), size[2]);
}

static inline bool range_fits(uint64_t offset, uint64_t size, uint64_t limit) {
    return size <= limit && offset <= limit - size;
}

static inline bool ranges_overlap(uint64_t start, uint64_t size, uint64_t other_start,
                                  uint64_t other_size) {
    if (!size || !other_size) return false;
    return start < other_start ? other_start - start < size : start - other_start < other_size;
}
