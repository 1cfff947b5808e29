/* Kernels walk several arrays at the same index. If those all started at the same offset in a page,
 * their elements would compete for one cache set, and loads would wait for unrelated stores. So
 * each large allocation starts at another offset. The largest get huge pages. */
#include "core/memory/storage.h"

#include "abi/launch.h"
#include "core/context.h"
#include "core/device.h"
#include "core/numbers.h"
#include "core/threads/sync.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    SMALL_PAGE = 4 << 10,
    HUGE_PAGE = 2 << 20,
    STAGGERED_SIZE = 16 * SMALL_PAGE,
    MAPPED_SIZE = HUGE_PAGE / 2,
    MAX_SPARES = 8,
    MAX_SPARE_BYTES = 128 << 20,
};

/* Freed mappings, oldest first. Programs make temporaries of one size over and over, and clearing
 * fresh pages takes longer than most kernels that use them. */
static Storage spares[MAX_SPARES];
static size_t spare_count, spare_bytes;

static Storage remove_spare(size_t index) {
    Storage spare = spares[index];
    memmove(&spares[index], &spares[index + 1], (--spare_count - index) * sizeof spare);
    spare_bytes -= spare.mapped_size;
    return spare;
}

static void *take_spare(size_t size) {
    void *block = NULL;
    runtime_lock();
    for (size_t i = spare_count; !block && i-- > 0;)
        if (spares[i].mapped_size == size) block = remove_spare(i).block;
    runtime_unlock();
    return block;
}

/* Keeps the mapping and returns nothing, or else returns the oldest spare to make room for it. */
static Storage keep_or_evict(const Storage *storage) {
    Storage evicted = {0};
    runtime_lock();
    if (spare_count == MAX_SPARES || spare_bytes + storage->mapped_size > MAX_SPARE_BYTES) {
        evicted = remove_spare(0);
    } else {
        spares[spare_count++] = *storage;
        spare_bytes += storage->mapped_size;
    }
    runtime_unlock();
    return evicted;
}

/* A last huge page that would be mostly empty is left to small ones. */
static void *map_huge_pages(size_t size, size_t used) {
    unsigned char *mapping =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return NULL;
    size_t skipped = -(uintptr_t)mapping % HUGE_PAGE;
    if (skipped) munmap(mapping, skipped);
    munmap(mapping + skipped + size, HUGE_PAGE - skipped);
    madvise(mapping + skipped, (used + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return mapping + skipped;
}

/* Steps of 13 visit all 32 places in a page, with consecutive ones far apart. */
static size_t next_place(void) {
    static atomic_uint count;
    return atomic_fetch_add_explicit(&count, 13, memory_order_relaxed) %
           (SMALL_PAGE / MEMORY_ALIGNMENT);
}

bool storage_allocate(Storage *storage, size_t size, size_t alignment) {
    alignment = MAX(alignment, MEMORY_ALIGNMENT);
    bool staggered = size >= STAGGERED_SIZE && alignment == MEMORY_ALIGNMENT;
    size_t place = staggered ? next_place() : 0;
    size_t offset;
    if (size >= MAPPED_SIZE) {
        offset = place * (SMALL_PAGE + MEMORY_ALIGNMENT);
        storage->mapped_size =
            round_up(size + SMALL_PAGE * (SMALL_PAGE / MEMORY_ALIGNMENT), HUGE_PAGE);
        storage->block = take_spare(storage->mapped_size);
        if (!storage->block) storage->block = map_huge_pages(storage->mapped_size, size + offset);
    } else {
        size_t period = staggered ? SMALL_PAGE : alignment;
        storage->mapped_size = 0;
        storage->block = malloc(size + period);
        offset = (place * MEMORY_ALIGNMENT - (uintptr_t)storage->block) % period;
    }
    storage->data = storage->block ? (unsigned char *)storage->block + offset : NULL;
    /* Shipped programs keep counters in buffers that they never clear, since GPUs tend to. */
    if (storage->data && size < STAGGERED_SIZE) memset(storage->data, 0, size);
    return storage->block;
}

bool storage_allocate_shared(Storage *storage, const Context *context, size_t size,
                             size_t alignment) {
    const Device *device = context->accelerator;
    if (!device) return storage_allocate(storage, size, alignment);
    alignment = MAX(alignment, MEMORY_ALIGNMENT);
    unsigned char *block = device->accelerator->allocate_pinned(device, size + alignment);
    if (block) *storage = (Storage){block + -(uintptr_t)block % alignment, block, 0, device};
    return block;
}

void storage_free(const Storage *storage) {
    if (storage->pinned_by) {
        storage->pinned_by->accelerator->free_pinned(storage->pinned_by, storage->block);
    } else if (!storage->block || !storage->mapped_size) {
        free(storage->block);
    } else if (storage->mapped_size > MAX_SPARE_BYTES) {
        munmap(storage->block, storage->mapped_size);
    } else {
        for (Storage evicted; (evicted = keep_or_evict(storage)).block;)
            munmap(evicted.block, evicted.mapped_size);
    }
}
