#include "cuda/gpu.h"

#include "core/sync.h"

/* An interrupt takes up to a tenth of this to wake a thread, so shorter waits are spent asking. */
enum { POLLING_TIME = MILLISECOND };

Gpu *gpu_of(const Device *device) {
    static Gpu gpus[MAX_SITES];
    return &gpus[device->site];
}

/* The primary context is the one that CUDA's runtime uses, so the two share its memory and time. */
static CudaResult start(Gpu *gpu) {
    if (gpu->stream) return cu.CtxPushCurrent(gpu->context);
    if (!gpu->context) CUDA_TRY(cu.DevicePrimaryCtxRetain(&gpu->context, gpu->handle));
    CUDA_TRY(cu.CtxPushCurrent(gpu->context));
    CudaStream stream;
    CudaResult result = cu.StreamCreate(&stream, CUDA_STREAM_NON_BLOCKING);
    if (result == CUDA_SUCCESS)
        gpu->stream = stream;
    else
        cu.CtxPopCurrent(&(CudaContext){0});
    return result;
}

GpuScope gpu_enter(Gpu *gpu) {
    if (gpu->stream) return (GpuScope){cu.CtxPushCurrent(gpu->context)};
    pthread_mutex_lock(&gpu->lock);
    CudaResult result = start(gpu);
    pthread_mutex_unlock(&gpu->lock);
    return (GpuScope){result};
}

void gpu_leave(const GpuScope *scope) {
    if (scope->result == CUDA_SUCCESS) cu.CtxPopCurrent(&(CudaContext){0});
}

const char *gpu_issued(Gpu *gpu, CudaResult result) {
    gpu->issued++;
    return driver_explain(result);
}

CudaResult gpu_mark(Gpu *gpu, bool is_timed, CudaEvent *event) {
    CUDA_TRY(cu.EventCreate(event, CUDA_EVENT_BLOCKING | (is_timed ? 0 : CUDA_EVENT_UNTIMED)));
    CudaResult result = cu.EventRecord(*event, gpu->stream);
    if (result != CUDA_SUCCESS) cu.EventDestroy(*event);
    return result;
}

/* Asks about the event or, without one, about the stream. */
static CudaResult poll_briefly(CudaStream stream, CudaEvent event) {
    CudaResult result;
    uint64_t start_time = clock_now();
    do {
        result = event ? cu.EventQuery(event) : cu.StreamQuery(stream);
    } while (result == CUDA_NOT_READY && clock_now() - start_time < POLLING_TIME);
    return result;
}

CudaResult gpu_wait_for(CudaEvent event) {
    CudaResult result = poll_briefly(NULL, event);
    return result == CUDA_NOT_READY ? cu.EventSynchronize(event) : result;
}

/* A stream is waited for as its context's flags say, and those are the application's to set. */
static CudaResult sleep_until_idle(Gpu *gpu) {
    CudaEvent event;
    CUDA_TRY(gpu_mark(gpu, false, &event));
    CudaResult result = cu.EventSynchronize(event);
    cu.EventDestroy(event);
    return result;
}

CudaResult gpu_drain(Gpu *gpu) {
    uint64_t issued = gpu->issued;
    CudaResult result = poll_briefly(gpu->stream, NULL);
    if (result == CUDA_NOT_READY) result = sleep_until_idle(gpu);
    if (result == CUDA_SUCCESS) gpu->done = issued;
    return result;
}
