/* The host memory behind buffers, images and SVM. */
#pragma once

#include "core/object.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct Storage {
    unsigned char *data; /* Aligned to MEMORY_ALIGNMENT at least. */
    void *block;
    size_t mapped_size; /* 0 for a block from the heap. */
    const Device *pinned_by;
} Storage;

enum { MAX_STORAGE_ALIGNMENT = 1 << 20 };

/* `alignment` is a power of two, or 0. Fails if memory is short. */
bool storage_allocate(Storage *storage, size_t size, size_t alignment);

/* The same, for memory that all the context's devices reach directly. */
bool storage_allocate_shared(Storage *storage, const Context *context, size_t size,
                             size_t alignment);

/* Accepts a zeroed Storage. */
void storage_free(const Storage *storage);
