/* Checked mode: what code made under FACT_CHECKED and the runtime tell each other. */
#pragma once

#include "abi/kernel.h"
#include "abi/rounding.h"

#include <stdint.h>

/* The argument block is followed by one of these for each argument. */
typedef struct ArgumentBounds {
    uint64_t offset;        /* Of the argument in its object. Only SVM has one. */
    uint64_t size;          /* Of the object. */
    uint64_t writable_size; /* The same, or 0. */
} ArgumentBounds;

static inline uint64_t check_bounds_offset(const KernelInfo *kernel, uint32_t argument) {
    uint64_t unit = _Alignof(ArgumentBounds);
    return round_up(kernel->argument_block_size, unit) + argument * sizeof(ArgumentBounds);
}

/* Memory of unknown extent counts as one object, which leaves out the page of the null pointer. */
#define UNKNOWN_OBJECT_START UINT64_C(4096)
#define UNKNOWN_OBJECT_SIZE (UINT64_C(1) << 62)

typedef enum CheckKind { CHECK_READ, CHECK_WRITE, CHECK_ATOMIC, CHECK_BARRIER } CheckKind;

/* A place in the source that is checked. */
typedef struct CheckSite {
    const char *file;    /* Empty without line tables. */
    const char *objects; /* What each object of the kernel is called, one string after another. */
    uint64_t line;
    uint64_t kind;  /* A CheckKind. */
    uint64_t bytes; /* Of the access. */
} CheckSite;

/* Gets a failed check, and does not return. `object` is a position in the site's `objects`. x, y
 * and z are the work-item's place in the code's own axes: in the range if the code crosses groups,
 * and else in its work-group, where x may run on through the rows. */
typedef void FaultHandler(const CheckSite *site, uint64_t object, int64_t offset, uint64_t size,
                          uint32_t x, uint32_t y, uint32_t z);
