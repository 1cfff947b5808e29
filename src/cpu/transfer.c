/* A transfer is a loop over blocks of its bytes, counted as if its rows had no gaps. */
#include "cpu/transfer.h"

#include "core/numbers.h"

#include <string.h>

enum {
    BYTES_PER_NANOSECOND = 64, /* For data in a core's cache. Longer transfers are shared anyway. */
    ROW_NANOSECONDS = 2,
    BLOCK_SIZE = 4096, /* A multiple of every pattern's size. */
};

typedef struct Work {
    Transfer transfer;
    size_t size;
    bool is_fill;
    bool repeats_one_byte;
    unsigned char pattern[MAX_PATTERN_SIZE]; /* Repeated to this length. */
} Work;

/* Makes rows as long as possible, by taking in the rows and then the slices that follow at once. */
static Transfer join_rows(const Command *command) {
    Transfer transfer = command->transfer;
    Place *source = &transfer.source;
    Place *target = &transfer.target;
    size_t *extent = transfer.extent;
    if (command->kind == COMMAND_FILL) *source = *target;
    for (int axis = 1; axis < 3; axis++) {
        if (extent[1] > 1 && (source->row_pitch != extent[0] || target->row_pitch != extent[0]))
            break;
        extent[0] *= extent[1];
        extent[1] = extent[2];
        extent[2] = 1;
        source->row_pitch = source->slice_pitch;
        target->row_pitch = target->slice_pitch;
    }
    return transfer;
}

static uint64_t estimate(const Transfer *transfer) {
    size_t rows = transfer->extent[1] * transfer->extent[2];
    return rows * transfer->extent[0] / BYTES_PER_NANOSECOND + rows * ROW_NANOSECONDS;
}

uint64_t transfer_estimate(const Command *command) {
    Transfer transfer = join_rows(command);
    return estimate(&transfer);
}

static void fill(const Work *work, unsigned char *restrict target, size_t size) {
    if (work->repeats_one_byte) {
        memset(target, work->pattern[0], size);
        return;
    }
    for (; size >= MAX_PATTERN_SIZE; size -= MAX_PATTERN_SIZE, target += MAX_PATTERN_SIZE)
        memcpy(target, work->pattern, MAX_PATTERN_SIZE);
    memcpy(target, work->pattern, size);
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
            memcpy(target, locate(&transfer->source, column, row, slice), size);
        left -= size;
        column = 0;
        if (++row == transfer->extent[1]) {
            row = 0;
            slice++;
        }
    }
}

static void spread_pattern(Work *work, const Command *command) {
    memcpy(work->pattern, command->data, command->data_size);
    for (size_t size = command->data_size; size < MAX_PATTERN_SIZE; size *= 2)
        memcpy(work->pattern + size, work->pattern, size);
    work->repeats_one_byte = memcmp(work->pattern, work->pattern + 1, MAX_PATTERN_SIZE - 1) == 0;
}

void transfer_run(const Device *device, const Command *command) {
    Work work;
    work.transfer = join_rows(command);
    work.size = volume(work.transfer.extent);
    work.is_fill = command->kind == COMMAND_FILL;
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
