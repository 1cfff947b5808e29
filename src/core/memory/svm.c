#include "core/memory/svm.h"

#include "core/memory/storage.h"
#include "core/numbers.h"
#include "core/threads/sync.h"

#include <search.h>
#include <stdlib.h>

typedef struct Allocation {
    Span span;
    Storage storage;
    const Context *context; /* Only compared. */
} Allocation;

static void *allocations; /* A search tree, under the lock. */

/* Spans that overlap count as equal, so one byte finds its allocation. */
static int compare_spans(const void *left_span, const void *right_span) {
    const Span *left = left_span;
    const Span *right = right_span;
    if (ranges_overlap(left->start, left->size, right->start, right->size)) return 0;
    return left->start < right->start ? -1 : 1;
}

static Allocation *find(const void *pointer) {
    Allocation **found = tfind(&(Span){(uintptr_t)pointer, 1}, &allocations, compare_spans);
    return found ? *found : NULL;
}

static void destroy(Allocation *allocation) {
    storage_free(&allocation->storage);
    free(allocation);
}

void *svm_allocate(Context *context, size_t size, size_t alignment) {
    Allocation *allocation = calloc(1, sizeof *allocation);
    if (!allocation) return NULL;
    if (storage_allocate_shared(&allocation->storage, context, size, alignment)) {
        allocation->span = (Span){(uintptr_t)allocation->storage.data, size};
        allocation->context = context;
        runtime_lock();
        bool recorded = tsearch(allocation, &allocations, compare_spans);
        runtime_unlock();
        if (recorded) return allocation->storage.data;
    }
    destroy(allocation);
    return NULL;
}

bool svm_free(void *pointer) {
    runtime_lock();
    Allocation *allocation = find(pointer);
    bool is_start = allocation && allocation->storage.data == pointer;
    if (is_start) tdelete(allocation, &allocations, compare_spans);
    runtime_unlock();
    if (is_start) destroy(allocation);
    return is_start;
}

Span svm_find(const void *pointer, const Context **context) {
    runtime_lock();
    const Allocation *allocation = find(pointer);
    Span span = allocation ? allocation->span : (Span){0};
    if (context) *context = allocation ? allocation->context : NULL;
    runtime_unlock();
    return span;
}
