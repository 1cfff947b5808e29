/* A few registers' worth of memory, in which lanes look elements up by permutations. */
#pragma once

#include "compiler/cpu/vectoriser/access/access.h"

typedef struct Table {
    const Access *access;
    const Target *target;
    Value base;
    unsigned register_count;
} Table;

/* The elements that begin at these byte offsets. */
Value table_elements(const Table *table, Value bytes);
/* Whether all of it may be read, given that some of it may. */
Value table_is_readable(const Table *table);
