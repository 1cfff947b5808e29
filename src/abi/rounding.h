/* Rounding of sizes, for the library and the worker alike. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint64_t divide_up(uint64_t value, uint64_t divisor) {
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t round_up(uint64_t value, uint64_t unit) {
    return divide_up(value, unit) * unit;
}

static inline bool is_power_of_two(uint64_t value) { return value && !(value & (value - 1)); }
