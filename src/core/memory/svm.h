/* Shared virtual memory. It is host memory that every device reaches, so allocations are recorded
 * only to free them and to know their bounds. */
#pragma once

#include "core/object.h"

#include <stdint.h>

typedef struct Span {
    uintptr_t start;
    size_t size;
} Span;

/* NULL if memory is short. */
void *svm_allocate(Context *context, size_t size, size_t alignment);

/* False if `pointer` is not the start of an allocation. */
bool svm_free(void *pointer);

/* The allocation that holds `pointer`, or an empty span. `context` may be NULL. */
Span svm_find(const void *pointer, const Context **context);
