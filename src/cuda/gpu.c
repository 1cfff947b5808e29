#include "cuda/gpu.h"

#include "core/numbers.h"
#include "core/threads/sync.h"

#include <time.h>

/* A thread spins for this long, and then sleeps for a small share of the time that it has waited.
 */
enum { SPIN_TIME = MILLISECOND, SLEPT_SHARE = 32, LONGEST_SLEEP = 2 * MILLISECOND };

Gpu *gpu_of(const Device *device) {
    static Gpu gpus[MAX_SITES];
    return &gpus[device->site];
}

static CudaResult create_stream(Gpu *gpu) {
    if (!gpu->reached_ticket)
        CUDA_TRY(
            cu.MemHostAlloc((void **)&gpu->reached_ticket, sizeof(uint32_t), CUDA_HOST_MAPPED));
    *gpu->reached_ticket = 0;
    CudaStream stream;
    CUDA_TRY(cu.StreamCreate(&stream, CUDA_STREAM_NON_BLOCKING));
    gpu->stream = stream;
    return CUDA_SUCCESS;
}

/* The primary context is the one that CUDA's runtime uses, so the two share its memory and time. */
static CudaResult start(Gpu *gpu) {
    if (gpu->stream) return cu.CtxPushCurrent(gpu->context);
    if (!gpu->context) CUDA_TRY(cu.DevicePrimaryCtxRetain(&gpu->context, gpu->handle));
    CUDA_TRY(cu.CtxPushCurrent(gpu->context));
    CudaResult result = create_stream(gpu);
    if (result != CUDA_SUCCESS) cu.CtxPopCurrent(&(CudaContext){0});
    return result;
}

GpuScope gpu_enter(Gpu *gpu) {
    FloatState state = processor_reset_float_state();
    if (gpu->stream) return (GpuScope){cu.CtxPushCurrent(gpu->context), state};
    pthread_mutex_lock(&gpu->lock);
    CudaResult result = start(gpu);
    pthread_mutex_unlock(&gpu->lock);
    return (GpuScope){result, state};
}

void gpu_leave(const GpuScope *scope) {
    if (scope->result == CUDA_SUCCESS) cu.CtxPopCurrent(&(CudaContext){0});
    processor_restore_float_state(scope->float_state);
}

const char *gpu_issued(Gpu *gpu, CudaResult result) {
    gpu->issued++;
    return driver_explain(result);
}

CudaResult gpu_take_ticket(Gpu *gpu, GpuTicket *ticket) {
    pthread_mutex_lock(&gpu->lock);
    *ticket = ++gpu->last_ticket;
    CudaResult result =
        cu.StreamWriteValue32(gpu->stream, gpu->reached_ticket, (uint32_t)*ticket, 0);
    pthread_mutex_unlock(&gpu->lock);
    return result;
}

static bool has_reached(const Gpu *gpu, GpuTicket ticket) {
    uint32_t low_half = __atomic_load_n(gpu->reached_ticket, __ATOMIC_ACQUIRE);
    GpuTicket last = gpu->last_ticket;
    return last - (uint32_t)(last - low_half) >= ticket;
}

/* The driver's own waits spin or sleep as the context's flags say, and those are the application's
 * to set. Its queries take a lock that launches need. */
CudaResult gpu_wait_for(Gpu *gpu, GpuTicket ticket) {
    for (uint64_t start_time = clock_now(); !has_reached(gpu, ticket);) {
        uint64_t waited = clock_now() - start_time;
        processor_pause();
        if (waited < SPIN_TIME) continue;
        CudaResult state = cu.StreamQuery(gpu->stream); /* After a fault no ticket comes. */
        if (state != CUDA_NOT_READY) return state;
        nanosleep(&(struct timespec){.tv_nsec = (long)MIN(waited / SLEPT_SHARE, LONGEST_SLEEP)},
                  NULL);
    }
    return CUDA_SUCCESS;
}

CudaResult gpu_drain(Gpu *gpu) {
    uint64_t issued = gpu->issued;
    GpuTicket ticket;
    CUDA_TRY(gpu_take_ticket(gpu, &ticket));
    CUDA_TRY(gpu_wait_for(gpu, ticket));
    gpu->done = issued;
    return CUDA_SUCCESS;
}
