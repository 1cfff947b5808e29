/* The GPU's copy engines reach only pinned memory. Other host memory goes through staging slots in
 * pieces: the pool's threads fill or empty one slot while an engine works on another. */
#include "cuda/transfer.h"

#include "core/numbers.h"

#include <limits.h>
#include <string.h>

enum {
    SLOT_SIZE = 4 << 20,
    SMALLEST_PIECE = 256 << 10,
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

static CudaResult copy_by_engine(const Gpu *gpu, Transfer transfer) {
    Cutter cutter = {.whole = transfer, .limit = SIZE_MAX};
    for (Transfer piece; cut(&cutter, &piece);) {
        CudaCopy2D copy = {side(piece.source), side(piece.target), piece.extent[0],
                           piece.extent[1]};
        CUDA_TRY(copy.height > 1 ? cu.Memcpy2DAsync(&copy, gpu->stream)
                                 : cu.MemcpyAsync(piece.target.address, piece.source.address,
                                                  copy.width, gpu->stream));
    }
    return CUDA_SUCCESS;
}

static void copy_by_host(Transfer transfer) {
    const Device *host = device_at(HOST_SITE);
    host->operations->run(host, &(Command){.kind = COMMAND_COPY, .transfer = transfer});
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

static CudaResult upload(Gpu *gpu, Cutter cutter) {
    Transfer piece;
    for (size_t number = 0; cut(&cutter, &piece); number++) {
        GpuTicket *last_use = &gpu->staging.last_uses[number % STAGING_SLOTS];
        Place slot = slot_for(&gpu->staging, number, &piece);
        CUDA_TRY(gpu_wait_for(gpu, *last_use));
        copy_by_host(rerouted(piece, piece.source, slot));
        CUDA_TRY(copy_by_engine(gpu, rerouted(piece, slot, piece.target)));
        CUDA_TRY(gpu_take_ticket(gpu, last_use));
    }
    return CUDA_SUCCESS;
}

/* The engine runs ahead of the host by as many pieces as there are slots. */
static CudaResult download(Gpu *gpu, Cutter cutter) {
    Staging *staging = &gpu->staging;
    Cutter ahead = cutter;
    Transfer piece;
    for (size_t number = 0, asked = 0; cut(&cutter, &piece); number++) {
        for (Transfer next; asked < number + STAGING_SLOTS && cut(&ahead, &next); asked++) {
            CUDA_TRY(
                copy_by_engine(gpu, rerouted(next, next.source, slot_for(staging, asked, &next))));
            CUDA_TRY(gpu_take_ticket(gpu, &staging->last_uses[asked % STAGING_SLOTS]));
        }
        CUDA_TRY(gpu_wait_for(gpu, staging->last_uses[number % STAGING_SLOTS]));
        copy_by_host(rerouted(piece, slot_for(staging, number, &piece), piece.target));
    }
    return CUDA_SUCCESS;
}

static CudaResult copy_in_stages(Gpu *gpu, Transfer transfer, Route route) {
    size_t share = round_up(volume(transfer.extent) / STAGING_SLOTS + 1, SMALLEST_PIECE);
    Cutter cutter = {.whole = transfer, .limit = MIN(share, SLOT_SIZE)};
    pthread_mutex_lock(&gpu->staging.lock);
    CudaResult result = prepare_staging(&gpu->staging);
    if (result == CUDA_SUCCESS) result = (route == ROUTE_TO_HOST ? download : upload)(gpu, cutter);
    pthread_mutex_unlock(&gpu->staging.lock);
    return result;
}

static bool is_pinned(const void *address) {
    unsigned type = 0;
    cu.PointerGetAttributes(1, &(int){CUDA_POINTER_MEMORY_TYPE}, &(void *){&type}, address);
    return type != 0;
}

static CudaResult copy(Gpu *gpu, Transfer transfer, Route route) {
    bool reads = route == ROUTE_TO_HOST;
    bool is_inline = !reads && transfer.extent[0] == volume(transfer.extent) &&
                     transfer.extent[0] <= INLINE_SIZE;
    if (route != ROUTE_WITHIN && !is_inline &&
        !is_pinned(reads ? transfer.target.address : transfer.source.address))
        return copy_in_stages(gpu, transfer, route);
    CUDA_TRY(copy_by_engine(gpu, transfer));
    return reads ? gpu_drain(gpu) : CUDA_SUCCESS;
}

CudaResult gpu_read(Gpu *gpu, void *target, unsigned char *source, size_t size) {
    Transfer transfer = {{.address = source}, {.address = target}, {size, 1, 1}};
    return size ? copy(gpu, transfer, ROUTE_TO_HOST) : CUDA_SUCCESS;
}

/* Fills the start of the first row, and says how much of it. */
static CudaResult start_fill(const Gpu *gpu, const Command *command, unsigned char *row,
                             size_t *size) {
    const unsigned char *pattern = command->data;
    size_t period = command->data_size;
    while (period > 1 && memcmp(pattern, pattern + period / 2, period / 2) == 0) period /= 2;
    if (period == 1) return cu.MemsetD8Async(row, *pattern, *size, gpu->stream);
    uint32_t word;
    if (period == sizeof word && (uintptr_t)row % sizeof word == 0) {
        memcpy(&word, pattern, sizeof word);
        return cu.MemsetD32Async(row, word, *size / sizeof word, gpu->stream);
    }
    unsigned char repeated[4096];
    *size = MIN(*size, sizeof repeated);
    for (size_t i = 0; i < *size; i += period) memcpy(repeated + i, pattern, period);
    return cu.MemcpyAsync(row, repeated, *size, gpu->stream);
}

/* What is filled is doubled until it covers a row, then a slice, then all. */
static CudaResult fill(const Gpu *gpu, const Command *command, Transfer whole) {
    Transfer done = {whole.target, whole.target, {whole.extent[0], 1, 1}};
    CUDA_TRY(start_fill(gpu, command, whole.target.address, &done.extent[0]));
    const size_t steps[3] = {1, whole.target.row_pitch, whole.target.slice_pitch};
    for (int axis = 0; axis < 3; axis++) {
        while (done.extent[axis] < whole.extent[axis]) {
            Transfer next = done;
            next.target.address += done.extent[axis] * steps[axis];
            next.extent[axis] = MIN(done.extent[axis], whole.extent[axis] - done.extent[axis]);
            CUDA_TRY(copy_by_engine(gpu, next));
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

const char *gpu_transfer(const Device *device, const Command *command, Route route) {
    Gpu *gpu = gpu_of(device);
    GPU_SCOPE(gpu);
    Transfer transfer = command_joined_rows(command);
    if (gpu_scope.result || !volume(transfer.extent)) return driver_explain(gpu_scope.result);
    if (command->kind == COMMAND_FILL) return gpu_issued(gpu, fill(gpu, command, transfer));
    if (route != ROUTE_TO_HOST) return gpu_issued(gpu, copy(gpu, transfer, route));
    uint64_t issued = gpu->issued;
    CudaResult result = copy(gpu, transfer, route);
    if (result == CUDA_SUCCESS) gpu->done = issued;
    return driver_explain(result);
}
