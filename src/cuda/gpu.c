#include "cuda/gpu.h"

Gpu *gpu_of(const Device *device) {
    static Gpu gpus[MAX_SITES];
    return &gpus[device->site];
}

/* The primary context is the one that CUDA's runtime uses, so the two share its memory and time. */
static CudaResult start(Gpu *gpu) {
    if (!gpu->context) CUDA_TRY(cu.DevicePrimaryCtxRetain(&gpu->context, gpu->handle));
    CUDA_TRY(cu.CtxPushCurrent(gpu->context));
    CudaResult result = CUDA_SUCCESS;
    for (unsigned i = 0; i < MAX_STREAMS && !result; i++) result = stream_open(&gpu->streams[i]);
    if (result == CUDA_SUCCESS)
        gpu->is_started = true;
    else
        cu.CtxPopCurrent(&(CudaContext){0});
    return result;
}

GpuScope gpu_enter(Gpu *gpu) {
    FloatState state = processor_reset_float_state();
    if (gpu->is_started) return (GpuScope){cu.CtxPushCurrent(gpu->context), state};
    pthread_mutex_lock(&gpu->lock);
    CudaResult result = start(gpu);
    pthread_mutex_unlock(&gpu->lock);
    return (GpuScope){result, state};
}

void gpu_leave(const GpuScope *scope) {
    if (scope->result == CUDA_SUCCESS) cu.CtxPopCurrent(&(CudaContext){0});
    processor_restore_float_state(scope->float_state);
}

CudaResult gpu_drain(Gpu *gpu) {
    for (unsigned i = 0; i < MAX_STREAMS; i++) CUDA_TRY(stream_drain(&gpu->streams[i]));
    return CUDA_SUCCESS;
}

void gpu_begin_sleeping(Gpu *gpu) {
    pthread_mutex_lock(&gpu->lock);
    if (gpu->sleepers++ == 0 && cu.CtxGetFlags(&gpu->earlier_flags) == CUDA_SUCCESS)
        cu.CtxSetFlags((gpu->earlier_flags & ~CUDA_CONTEXT_SCHEDULING) | CUDA_CONTEXT_SLEEPS);
    pthread_mutex_unlock(&gpu->lock);
}

void gpu_end_sleeping(Gpu *gpu) {
    pthread_mutex_lock(&gpu->lock);
    if (--gpu->sleepers == 0) cu.CtxSetFlags(gpu->earlier_flags);
    pthread_mutex_unlock(&gpu->lock);
}
