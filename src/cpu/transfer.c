/* A transfer is a loop over blocks of its bytes, counted as if its rows had no gaps. */
#include "cpu/transfer.h"

#include "abi/processor.h"
#include "core/numbers.h"

#include <stdalign.h>
#include <string.h>

enum {
    BYTES_PER_NANOSECOND = 64, /* For data in a core's cache. Longer transfers are shared anyway. */
    ROW_NANOSECONDS = 2,
    BLOCK_SIZE = 4096, /* A multiple of every pattern's size. */
    STREAMED_ROW = 16 * CACHE_LINE,
};

typedef struct Work {
    Transfer transfer;
    size_t size;
    bool is_fill;
    bool repeats_one_byte;
    bool streams;
    alignas(CACHE_LINE) unsigned char pattern[BLOCK_SIZE + MAX_PATTERN_SIZE]; /* Repeated. */
} Work;

static uint64_t estimate(const Transfer *transfer) {
    size_t rows = transfer->extent[1] * transfer->extent[2];
    return rows * transfer->extent[0] / BYTES_PER_NANOSECOND + rows * ROW_NANOSECONDS;
}

uint64_t transfer_estimate(const Command *command) {
    Transfer transfer = command_joined_rows(command);
    return estimate(&transfer);
}

/* The bytes before the next cache line. */
static size_t head_size(const unsigned char *target, size_t size) {
    return MIN(-(uintptr_t)target % CACHE_LINE, size);
}

static void copy(const Work *work, unsigned char *target, const unsigned char *source,
                 size_t size) {
    if (!work->streams) {
        memcpy(target, source, size);
        return;
    }
    size_t head = head_size(target, size);
    size_t tail = size - (size - head) % CACHE_LINE;
    memcpy(target, source, head);
    processor_stream(target + head, source + head, tail - head);
    memcpy(target + tail, source + tail, size - tail);
}

static void fill(const Work *work, unsigned char *target, size_t size) {
    if (work->repeats_one_byte && !work->streams) {
        memset(target, work->pattern[0], size);
        return;
    }
    size_t head = head_size(target, size);
    memcpy(target, work->pattern, head);
    for (size_t done = head; done < size; done += BLOCK_SIZE)
        copy(work, target + done, work->pattern + head, MIN(size - done, BLOCK_SIZE));
}

static unsigned char *locate(const Place *place, size_t column, size_t row, size_t slice) {
    return place->address + column + row * place->row_pitch + slice * place->slice_pitch;
}

static void run_blocks(void *context, uint64_t first, uint64_t end) {
    const Work *work = context;
    const Transfer *transfer = &work->transfer;
    size_t start = first * BLOCK_SIZE;
    size_t left = MIN(end * BLOCK_SIZE, work->size) - start;
    size_t column = start % transfer->extent[0];
    size_t row = start / transfer->extent[0] % transfer->extent[1];
    size_t slice = start / transfer->extent[0] / transfer->extent[1];
    while (left) {
        size_t size = MIN(left, transfer->extent[0] - column);
        unsigned char *target = locate(&transfer->target, column, row, slice);
        if (work->is_fill)
            fill(work, target, size);
        else
            copy(work, target, locate(&transfer->source, column, row, slice), size);
        left -= size;
        column = 0;
        if (++row == transfer->extent[1]) {
            row = 0;
            slice++;
        }
    }
    if (work->streams) processor_finish_streaming();
}

static void spread_pattern(Work *work, const Command *command) {
    size_t needed = MIN(work->transfer.extent[0], sizeof work->pattern);
    memcpy(work->pattern, command->data, command->data_size);
    work->repeats_one_byte = memcmp(work->pattern, work->pattern + 1, command->data_size - 1) == 0;
    for (size_t size = command->data_size; size < needed; size *= 2)
        memcpy(work->pattern + size, work->pattern, MIN(size, needed - size));
}

void transfer_run(const Device *device, const Command *command) {
    Work work;
    work.transfer = command_joined_rows(command);
    work.size = volume(work.transfer.extent);
    work.is_fill = command->kind == COMMAND_FILL;
    /* What cannot stay in the cache should not pass through it. */
    bool is_large = device->traits.cache_size && work.size > device->traits.cache_size;
    work.streams = (is_large || command->skips_cache) && work.transfer.extent[0] >= STREAMED_ROW;
    if (work.is_fill) spread_pattern(&work, command);

    /* Reading a buffer into the host memory that it uses is the usual way to synchronise. */
    bool is_in_place =
        !work.is_fill && memcmp(&work.transfer.source, &work.transfer.target, sizeof(Place)) == 0;
    if (!work.size || is_in_place) return;

    Loop loop = {run_blocks, &work, divide_up(work.size, BLOCK_SIZE), estimate(&work.transfer),
                 device->cores};
    if (loop_is_shared(loop.expected_time))
        loop_run(&loop);
    else
        run_blocks(&work, 0, loop.count);
}
