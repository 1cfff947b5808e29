/* The GPU's copy engines reach only pinned memory. Other host memory goes through staging slots in
 * pieces: the pool's threads fill or empty one slot while an engine works on another. */
#include "cuda/transfer.h"

#include "core/numbers.h"
#include "cuda/memory.h"

#include <limits.h>
#include <string.h>

enum {
    SLOT_SIZE = 4 << 20,
    SMALLEST_PIECE = 128 << 10,
    INLINE_SIZE = 64 << 10, /* The driver sends this much along with the command. */
    BYTES_PER_NANOSECOND = 8,
    MAX_PITCH = INT_MAX,
};

/* Cuts a transfer into rectangles of at most `limit` bytes. */
typedef struct Cutter {
    Transfer whole;
    size_t limit;
    size_t column, row, slice;
} Cutter;

static Place moved(Place place, const Cutter *cutter) {
    place.address +=
        cutter->column + cutter->row * place.row_pitch + cutter->slice * place.slice_pitch;
    return place;
}

static bool cut(Cutter *cutter, Transfer *piece) {
    const Transfer *whole = &cutter->whole;
    if (cutter->slice == whole->extent[2]) return false;
    size_t width = MIN(whole->extent[0] - cutter->column, cutter->limit);
    bool takes_rows = width == whole->extent[0] &&
                      MAX(whole->source.row_pitch, whole->target.row_pitch) <= MAX_PITCH;
    size_t rows = takes_rows ? MIN(whole->extent[1] - cutter->row, cutter->limit / width) : 1;
    *piece =
        (Transfer){moved(whole->source, cutter), moved(whole->target, cutter), {width, rows, 1}};
    cutter->column = (cutter->column + width) % whole->extent[0];
    if (cutter->column == 0) cutter->row = (cutter->row + rows) % whole->extent[1];
    if (cutter->column == 0 && cutter->row == 0) cutter->slice++;
    return true;
}

static CudaCopySide side(Place place) {
    return (CudaCopySide){
        .memory_type = CUDA_MEMORY_UNIFIED, .address = place.address, .pitch = place.row_pitch};
}

/* Within the GPU, the driver may refuse pitches that it did not choose itself. */
static CudaResult copy_rectangle(const GpuStream *stream, Transfer piece) {
    CudaCopy2D copy = {side(piece.source), side(piece.target), piece.extent[0], piece.extent[1]};
    CudaResult result =
        copy.height > 1 ? cu.Memcpy2DAsync(&copy, stream->handle) : CUDA_INVALID_VALUE;
    if (result != CUDA_INVALID_VALUE) return result;
    for (size_t row = 0; row < copy.height; row++)
        CUDA_TRY(cu.MemcpyAsync(piece.target.address + row * piece.target.row_pitch,
                                piece.source.address + row * piece.source.row_pitch, copy.width,
                                stream->handle));
    return CUDA_SUCCESS;
}

static CudaResult copy_by_engine(GpuStream *stream, Transfer transfer) {
    Cutter cutter = {.whole = transfer, .limit = SIZE_MAX};
    for (Transfer piece; cut(&cutter, &piece);)
        CUDA_TRY(stream_note(stream, copy_rectangle(stream, piece)));
    return CUDA_SUCCESS;
}

/* An engine reads memory faster than a core's cache, so uploads skip that. */
static void copy_by_host(Transfer transfer, bool skips_cache) {
    const Device *host = device_for_staging();
    host->operations->run(
        host, &(Command){.kind = COMMAND_COPY, .transfer = transfer, .skips_cache = skips_cache});
}

static CudaResult prepare_staging(Staging *staging) {
    if (staging->memory) return CUDA_SUCCESS;
    return cu.MemHostAlloc((void **)&staging->memory, (size_t)STAGING_SLOTS * SLOT_SIZE, 0);
}

static Place slot_for(const Staging *staging, size_t number, const Transfer *piece) {
    return (Place){.address = staging->memory + number % STAGING_SLOTS * SLOT_SIZE,
                   .row_pitch = piece->extent[0]};
}

static Transfer rerouted(Transfer piece, Place source, Place target) {
    piece.source = source;
    piece.target = target;
    return piece;
}

static CudaResult upload(GpuStream *stream, Cutter cutter) {
    Transfer piece;
    for (size_t number = 0; cut(&cutter, &piece); number++) {
        GpuTicket *last_use = &stream->staging.last_uses[number % STAGING_SLOTS];
        Place slot = slot_for(&stream->staging, number, &piece);
        CUDA_TRY(stream_reach(stream, *last_use));
        copy_by_host(rerouted(piece, piece.source, slot), true);
        CUDA_TRY(copy_by_engine(stream, rerouted(piece, slot, piece.target)));
        CUDA_TRY(stream_take_ticket(stream, last_use));
    }
    return CUDA_SUCCESS;
}

/* The engine runs ahead of the host by as many pieces as there are slots. */
static CudaResult download(GpuStream *stream, Cutter cutter) {
    Staging *staging = &stream->staging;
    Cutter ahead = cutter;
    Transfer piece;
    for (size_t number = 0, asked = 0; cut(&cutter, &piece); number++) {
        for (Transfer next; asked < number + STAGING_SLOTS && cut(&ahead, &next); asked++) {
            CUDA_TRY(copy_by_engine(stream,
                                    rerouted(next, next.source, slot_for(staging, asked, &next))));
            CUDA_TRY(stream_take_ticket(stream, &staging->last_uses[asked % STAGING_SLOTS]));
        }
        CUDA_TRY(stream_reach(stream, staging->last_uses[number % STAGING_SLOTS]));
        copy_by_host(rerouted(piece, slot_for(staging, number, &piece), piece.target), false);
    }
    return CUDA_SUCCESS;
}

static CudaResult copy_in_stages(GpuStream *stream, Transfer transfer,
                                 CudaResult (*direction)(GpuStream *, Cutter)) {
    size_t share = round_up(volume(transfer.extent) / STAGING_SLOTS + 1, SMALLEST_PIECE);
    Cutter cutter = {.whole = transfer, .limit = MIN(share, SLOT_SIZE)};
    pthread_mutex_lock(&stream->staging.lock);
    CudaResult result = prepare_staging(&stream->staging);
    if (result == CUDA_SUCCESS) result = direction(stream, cutter);
    pthread_mutex_unlock(&stream->staging.lock);
    return result;
}

static bool is_pinned(const void *address) {
    unsigned type = 0;
    cu.PointerGetAttributes(1, &(int){CUDA_POINTER_MEMORY_TYPE}, &(void *){&type}, address);
    return type != 0;
}

static CudaResult read_to_host(GpuStream *stream, Transfer transfer, bool uses_pin) {
    const void *host = transfer.target.address;
    if (!uses_pin && (gpu_is_near_pin(host) || !is_pinned(host)))
        return copy_in_stages(stream, transfer, download);
    CUDA_TRY(copy_by_engine(stream, transfer));
    return stream_drain(stream);
}

static CudaResult write_from_host(GpuStream *stream, Transfer transfer, bool uses_pin) {
    const void *host = transfer.source.address;
    bool is_inline =
        transfer.extent[0] == volume(transfer.extent) && transfer.extent[0] <= INLINE_SIZE;
    bool is_direct = uses_pin || (!gpu_is_near_pin(host) && (is_inline || is_pinned(host)));
    return is_direct ? copy_by_engine(stream, transfer) : copy_in_stages(stream, transfer, upload);
}

CudaResult gpu_read(GpuStream *stream, void *target, unsigned char *source, size_t size) {
    Transfer transfer = {{.address = source}, {.address = target}, {size, 1, 1}};
    return size ? read_to_host(stream, transfer, false) : CUDA_SUCCESS;
}

/* Fills the start of the first row, and says how much of it. */
static CudaResult start_fill(const GpuStream *stream, const Command *command, unsigned char *row,
                             size_t *size) {
    const unsigned char *pattern = command->data;
    size_t period = command->data_size;
    while (period > 1 && memcmp(pattern, pattern + period / 2, period / 2) == 0) period /= 2;
    if (period == 1) return cu.MemsetD8Async(row, *pattern, *size, stream->handle);
    uint32_t word;
    if (period == sizeof word && (uintptr_t)row % sizeof word == 0) {
        memcpy(&word, pattern, sizeof word);
        return cu.MemsetD32Async(row, word, *size / sizeof word, stream->handle);
    }
    unsigned char repeated[4096];
    *size = MIN(*size, sizeof repeated);
    for (size_t i = 0; i < *size; i += period) memcpy(repeated + i, pattern, period);
    return cu.MemcpyAsync(row, repeated, *size, stream->handle);
}

/* What is filled is doubled until it covers a row, then a slice, then all. */
static CudaResult fill(GpuStream *stream, const Command *command, Transfer whole) {
    Transfer done = {whole.target, whole.target, {whole.extent[0], 1, 1}};
    CUDA_TRY(
        stream_note(stream, start_fill(stream, command, whole.target.address, &done.extent[0])));
    const size_t steps[3] = {1, whole.target.row_pitch, whole.target.slice_pitch};
    for (int axis = 0; axis < 3; axis++) {
        while (done.extent[axis] < whole.extent[axis]) {
            Transfer next = done;
            next.target.address += done.extent[axis] * steps[axis];
            next.extent[axis] = MIN(done.extent[axis], whole.extent[axis] - done.extent[axis]);
            CUDA_TRY(copy_by_engine(stream, next));
            done.extent[axis] += next.extent[axis];
        }
    }
    return CUDA_SUCCESS;
}

/* One that ends in host memory waits for all earlier work. */
uint64_t gpu_transfer_estimate(const Command *command) {
    if (!command->subjects[1]) return UNKNOWN_TIME;
    bool is_upload = command->kind == COMMAND_COPY && !command->subjects[0];
    return is_upload ? volume(command->transfer.extent) / BYTES_PER_NANOSECOND : 0;
}

const char *gpu_transfer(Stream stream, const Command *command, Route route) {
    GpuStream *own = gpu_stream(stream);
    GPU_SCOPE(stream.device);
    Transfer transfer = command_joined_rows(command);
    if (gpu_scope.result || !volume(transfer.extent)) return driver_explain(gpu_scope.result);
    if (command->kind == COMMAND_FILL) return driver_explain(fill(own, command, transfer));
    if (route == ROUTE_WITHIN) return driver_explain(copy_by_engine(own, transfer));
    return driver_explain((route == ROUTE_TO_HOST ? read_to_host : write_from_host)(
        own, transfer, command->uses_pin));
}
