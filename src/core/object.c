#include "core/object.h"

#include <stdlib.h>
#include <string.h>

void *object_create(size_t size, ObjectType type, Context *context, void (*finalize)(void *)) {
    Object *object = malloc(size); /* glibc's calloc bypasses the per-thread cache. */
    if (!object) return NULL;
    *object = (Object){&dispatch_table, type, 1, 1, object_retain(context), finalize};
    memset(object + 1, 0, size - sizeof *object);
    return object;
}

void *object_retain(void *object) {
    Object *header = object;
    if (header) atomic_fetch_add_explicit(&header->references, 1, memory_order_relaxed);
    return object;
}

void object_release(void *object) {
    Object *header = object;
    while (header && atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) == 1) {
        Object *context = (Object *)header->context;
        if (header->finalize) header->finalize(header);
        *(volatile ObjectType *)&header->type = OBJECT_DESTROYED; /* Catches most stale handles. */
        free(header);
        header = context;
    }
}

void object_add_handle(void *object) {
    Object *header = object_retain(object);
    atomic_fetch_add_explicit(&header->handles, 1, memory_order_relaxed);
}

bool object_drop_handle(void *object) {
    Object *header = object;
    unsigned handles = atomic_load_explicit(&header->handles, memory_order_relaxed);
    do {
        if (handles == 0) return false;
    } while (!atomic_compare_exchange_weak(&header->handles, &handles, handles - 1));
    object_release(header);
    return true;
}
