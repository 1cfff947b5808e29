#include "cuda/marks.h"

#include "core/threads/sync.h"

#include <stdlib.h>

/* The host waits for the ticket. Times and other streams need the event, which is dearer. */
struct Mark {
    CudaEvent event;
    GpuTicket ticket;
};

static CudaResult record(const GpuStream *stream, bool is_timed, CudaEvent *event) {
    CUDA_TRY(cu.EventCreate(event, is_timed ? 0 : CUDA_EVENT_UNTIMED));
    return cu.EventRecord(*event, stream->handle);
}

Mark *gpu_mark(Stream stream, bool is_timed) {
    GPU_SCOPE(stream.device);
    Mark *mark = gpu_scope.result ? NULL : calloc(1, sizeof *mark);
    if (!mark) return NULL;
    CudaResult result = CUDA_SUCCESS;
    if (is_timed || gpu_of(stream.device)->has_followers)
        result = record(gpu_stream(stream), is_timed, &mark->event);
    if (!result) result = stream_take_ticket(gpu_stream(stream), &mark->ticket);
    if (!result) return mark;
    gpu_free_mark(stream.device, mark);
    return NULL;
}

void gpu_free_mark(const Device *device, Mark *mark) {
    if (mark->event) {
        GPU_SCOPE(device);
        if (!gpu_scope.result) cu.EventDestroy(mark->event);
    }
    free(mark);
}

const char *gpu_wait(Stream stream, Mark *mark) {
    if (!mark && stream_is_idle(gpu_stream(stream))) return NULL;
    GPU_SCOPE(stream.device);
    if (gpu_scope.result) return driver_explain(gpu_scope.result);
    return driver_explain(mark ? stream_reach(gpu_stream(stream), mark->ticket)
                               : stream_drain(gpu_stream(stream)));
}

static CudaResult follow_all(const GpuStream *follower, const GpuStream *leader) {
    CudaEvent event = NULL;
    CudaResult result = record(leader, false, &event);
    if (!result) result = cu.StreamWaitEvent(follower->handle, event, 0);
    if (event) cu.EventDestroy(event);
    return result;
}

const char *gpu_follow(Stream follower, unsigned leader, Mark *mark) {
    Gpu *gpu = gpu_of(follower.device);
    if (leader == follower.number || stream_is_idle(&gpu->streams[leader])) return NULL;
    GPU_SCOPE(follower.device);
    if (gpu_scope.result) return driver_explain(gpu_scope.result);
    if (mark) gpu->has_followers = true;
    GpuStream *stream = gpu_stream(follower);
    return driver_explain(
        stream_note(stream, mark && mark->event ? cu.StreamWaitEvent(stream->handle, mark->event, 0)
                                                : follow_all(stream, &gpu->streams[leader])));
}

uint64_t gpu_time_between(const Device *device, Mark *first, Mark *second) {
    GPU_SCOPE(device);
    float milliseconds;
    if (gpu_scope.result || cu.EventSynchronize(second->event) ||
        cu.EventElapsedTime(&milliseconds, first->event, second->event))
        return 0;
    return (uint64_t)((double)milliseconds * MILLISECOND);
}
