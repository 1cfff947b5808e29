#include "cpu/sums.h"

#include "abi/processor.h"
#include "core/memory/memory.h"
#include "core/memory/storage.h"
#include "core/numbers.h"
#include "core/programs/kernel.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BYTES_PER_THREAD = 8 << 20,
    /* Around each sum, so that a histogram which is off by a few bins harms nothing else. */
    GAP = MEMORY_ALIGNMENT,
    /* Going through the copies is several times as quick as this, so it adds little to a launch. */
    BYTES_PER_NANOSECOND = 4,
    FIRST_GUESS_PER_ITEM = 4, /* Nanoseconds. */
};

/* One thread's memory starts with this. Its arguments and then its sums follow. */
typedef struct Copy {
    alignas(MEMORY_ALIGNMENT) LaunchBlock block;
    atomic_bool is_borrowed;
    bool is_used;
} Copy;

struct SumCopies {
    Storage storage; /* All zeros between launches. */
    size_t capacity;
    const Command *command;
    const LaunchBlock *block;
    Sums sums;
    Cores cores;
    size_t header_size, copy_size;
};

static _Atomic(SumCopies *) spare;

static void destroy(SumCopies *copies) {
    if (copies) storage_free(&copies->storage);
    free(copies);
}

static SumCopies *take_zeroed(size_t size) {
    SumCopies *copies = atomic_exchange(&spare, NULL);
    if (copies && copies->capacity >= size) return copies;
    destroy(copies);
    copies = calloc(1, sizeof *copies);
    if (!copies || !storage_allocate(&copies->storage, size, 0)) {
        free(copies);
        return NULL;
    }
    memset(copies->storage.data, 0, copies->capacity = size);
    return copies;
}

static Copy *copy_at(const SumCopies *copies, unsigned index) {
    return (Copy *)(copies->storage.data + index * copies->copy_size);
}

static size_t padded_size(const Memory *buffer) {
    return round_up(buffer->size, MEMORY_ALIGNMENT) + GAP;
}

SumCopies *sums_begin(const Command *command, Sums sums, LaunchBlock *block, Cores cores,
                      uint64_t expected_time) {
    const Launch *launch = &command->launch;
    uint64_t summed = sums.of_ints | sums.of_longs;
    if (!summed || !(launch->facts & FACT_DISTINCT_BUFFERS)) return NULL;
    if (expected_time == UNKNOWN_TIME)
        expected_time = saturating_multiply(volume(launch->range.global), FIRST_GUESS_PER_ITEM);
    if (!loop_is_shared(expected_time)) return NULL;
    uint64_t budget = MIN(MAX_BYTES_PER_THREAD,
                          saturating_multiply(expected_time / cores.count, BYTES_PER_NANOSECOND));
    uint64_t copied = 0, bytes = 0;
    for (; summed; summed &= summed - 1) {
        const Memory *buffer = command->memories[__builtin_ctzll(summed)];
        if (!buffer || (uintptr_t)buffer->data % sizeof(uint64_t) ||
            padded_size(buffer) > budget - bytes)
            continue;
        copied |= summed & -summed;
        bytes += padded_size(buffer);
    }
    size_t header_size = sizeof(Copy) + round_up(command->data_size, MEMORY_ALIGNMENT) + GAP;
    SumCopies *copies = copied ? take_zeroed(cores.count * (header_size + bytes)) : NULL;
    if (!copies) return NULL;
    block->copied_sums = copied;
    *copies = (SumCopies){copies->storage,
                          copies->capacity,
                          command,
                          block,
                          {sums.of_ints & copied, sums.of_longs & copied},
                          cores,
                          header_size,
                          header_size + bytes};
    return copies;
}

bool sums_suit(const SumCopies *copies, Sums sums) {
    return !copies ||
           (!(copies->sums.of_ints & ~sums.of_ints) && !(copies->sums.of_longs & ~sums.of_longs));
}

static void set_up(const SumCopies *copies, Copy *copy) {
    const Command *command = copies->command;
    unsigned char *arguments = memcpy(copy + 1, command->data, command->data_size);
    unsigned char *sum = (unsigned char *)copy + copies->header_size;
    for (uint64_t left = copies->block->copied_sums; left; left &= left - 1) {
        unsigned index = __builtin_ctzll(left);
        memcpy(arguments + command->launch.info->arguments[index].offset, &sum, sizeof sum);
        sum += padded_size(command->memories[index]);
    }
    copy->block = *copies->block;
    copy->block.arguments = arguments;
    copy->is_used = true;
}

/* No more threads run a loop than it has cores, and a worker finds the same copy each time. */
LaunchBlock *sums_borrow(SumCopies *copies) {
    int worker = pool_current_worker();
    for (unsigned index = worker == NOT_A_WORKER ? 0 : worker - copies->cores.first;; index++) {
        Copy *copy = copy_at(copies, index % copies->cores.count);
        if (atomic_exchange(&copy->is_borrowed, true)) continue;
        if (!copy->is_used) set_up(copies, copy);
        return &copy->block;
    }
}

void sums_return(LaunchBlock *block) { atomic_store(&((Copy *)block)->is_borrowed, false); }

typedef uint32_t Ints __attribute__((vector_size(CACHE_LINE), may_alias));
typedef uint64_t Longs __attribute__((vector_size(CACHE_LINE), may_alias));

typedef struct Total {
    const SumCopies *copies;
    const Memory *buffer;
    size_t offset; /* Of its sum within a copy. */
    bool has_longs;
} Total;

/* Leaves the copies' lines zero. */
static void take_line(const Total *total, size_t offset, Longs *sum) {
    static const unsigned char zeros[CACHE_LINE];
    for (unsigned i = 0; i < total->copies->cores.count; i++) {
        Copy *copy = copy_at(total->copies, i);
        Longs *line = (Longs *)((unsigned char *)copy + total->offset + offset);
        if (!copy->is_used || memcmp((const void *)line, zeros, sizeof zeros) == 0) continue;
        if (total->has_longs)
            *sum += *line;
        else
            *(Ints *)sum += *(Ints *)line;
        *line = (Longs){0};
    }
}

/* With locks, since another kernel may be adding to the buffer as well. */
static void add_lines(void *context, uint64_t first, uint64_t end) {
    const Total *total = context;
    size_t step = total->has_longs ? sizeof(uint64_t) : sizeof(uint32_t);
    for (size_t offset = first * CACHE_LINE; offset < end * CACHE_LINE; offset += CACHE_LINE) {
        Longs sum = {0};
        take_line(total, offset, &sum);
        uint32_t changed = 0;
        for (unsigned i = 0; i < CACHE_LINE / step; i++)
            changed |= (uint32_t)((total->has_longs ? sum[i] : ((Ints)sum)[i]) != 0) << i;
        for (; changed; changed &= changed - 1) {
            unsigned i = __builtin_ctz(changed);
            if (!range_fits(offset + i * step, step, total->buffer->size)) break;
            void *element = total->buffer->data + offset + i * step;
            if (total->has_longs)
                atomic_fetch_add_explicit((_Atomic uint64_t *)element, sum[i],
                                          memory_order_relaxed);
            else
                atomic_fetch_add_explicit((_Atomic uint32_t *)element, ((Ints)sum)[i],
                                          memory_order_relaxed);
        }
    }
}

void sums_end(SumCopies *copies) {
    Total total = {.copies = copies, .offset = copies->header_size};
    for (uint64_t left = copies->block->copied_sums; left; left &= left - 1) {
        total.buffer = copies->command->memories[__builtin_ctzll(left)];
        total.has_longs = copies->sums.of_longs & left & -left;
        size_t size = padded_size(total.buffer);
        loop_run(&(Loop){add_lines, &total, size / CACHE_LINE,
                         size * copies->cores.count / BYTES_PER_NANOSECOND, copies->cores});
        total.offset += size;
    }
    for (unsigned i = 0; i < copies->cores.count; i++)
        memset(copy_at(copies, i), 0, copies->header_size);
    destroy(atomic_exchange(&spare, copies));
}
