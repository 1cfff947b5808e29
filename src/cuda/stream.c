#include "cuda/stream.h"

#include "core/numbers.h"
#include "core/threads/sync.h"

#include <time.h>

/* A thread spins for SPIN_TIME, and then sleeps for a small share of the time that it
 * has waited. */
enum { SPIN_TIME = MILLISECOND, SLEPT_SHARE = 32, LONGEST_SLEEP = 5 * MILLISECOND };
/* Programs repeat themselves, so it spins again this near the length of the last such wait. */
enum { DUE_MARGIN = 200 * MICROSECOND };

CudaResult stream_open(GpuStream *stream) {
    if (stream->handle) return CUDA_SUCCESS;
    if (!stream->reached_ticket)
        CUDA_TRY(
            cu.MemHostAlloc((void **)&stream->reached_ticket, sizeof(uint32_t), CUDA_HOST_MAPPED));
    *stream->reached_ticket = 0;
    pthread_mutex_init(&stream->ticket_lock, NULL);
    pthread_mutex_init(&stream->staging.lock, NULL);
    return cu.StreamCreate(&stream->handle, CUDA_STREAM_NON_BLOCKING);
}

static bool has_reached(const GpuStream *stream, GpuTicket ticket) {
    uint32_t low_half = __atomic_load_n(stream->reached_ticket, __ATOMIC_ACQUIRE);
    GpuTicket last = stream->last_ticket;
    return last - (uint32_t)(last - low_half) >= ticket;
}

bool stream_is_idle(const GpuStream *stream) {
    uint64_t issued = stream->issued;
    return !issued || (stream->ticketed >= issued && has_reached(stream, stream->last_ticket));
}

CudaResult stream_take_ticket(GpuStream *stream, GpuTicket *ticket) {
    CudaResult result = CUDA_SUCCESS;
    pthread_mutex_lock(&stream->ticket_lock);
    uint64_t issued = stream->issued;
    if (stream->ticketed != issued)
        result = cu.StreamWriteValue32(stream->handle, stream->reached_ticket,
                                       (uint32_t)++stream->last_ticket, 0);
    if (result == CUDA_SUCCESS) stream->ticketed = issued;
    *ticket = stream->last_ticket;
    pthread_mutex_unlock(&stream->ticket_lock);
    return result;
}

/* The driver's own waits spin or sleep as the context's flags say, and those are the application's
 * to set. Its queries take a lock that launches need. */
CudaResult stream_reach(GpuStream *stream, GpuTicket ticket) {
    uint64_t start_time = clock_now(), due = stream->last_long_wait, waited = 0;
    for (; !has_reached(stream, ticket); waited = clock_now() - start_time) {
        processor_pause();
        if (waited < SPIN_TIME || (waited + DUE_MARGIN > due && waited < due + DUE_MARGIN))
            continue;
        CudaResult state = cu.StreamQuery(stream->handle); /* After a fault no ticket comes. */
        if (state == CUDA_SUCCESS) break;
        if (state != CUDA_NOT_READY) return state;
        nanosleep(&(struct timespec){.tv_nsec = (long)MIN(waited / SLEPT_SHARE, LONGEST_SLEEP)},
                  NULL);
    }
    if (waited > SPIN_TIME) stream->last_long_wait = waited;
    return CUDA_SUCCESS;
}

CudaResult stream_drain(GpuStream *stream) {
    GpuTicket ticket;
    CUDA_TRY(stream_take_ticket(stream, &ticket));
    return stream_reach(stream, ticket);
}
