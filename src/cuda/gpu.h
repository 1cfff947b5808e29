/* One GPU, and entering its context. */
#pragma once

#include "abi/isa.h"
#include "abi/processor.h"
#include "cuda/stream.h"

typedef struct Gpu {
    int handle;
    Isa isa;
    int most_shared_memory;
    bool has_memory_pools;

    pthread_mutex_t lock; /* Over starting, sleepers, and the graphs of command buffers. */
    CudaContext context;
    atomic_bool is_started;
    unsigned sleepers, earlier_flags;
    GpuStream streams[MAX_STREAMS];
    atomic_bool has_followers; /* A stream has waited for a mark of another. */
    atomic_size_t spare_bytes; /* Freed, but kept by the driver's pool. An estimate. */
    _Atomic(unsigned char *) spare_printf_buffer;
} Gpu;

Gpu *gpu_of(const Device *device);

static inline GpuStream *gpu_stream(Stream stream) {
    return &gpu_of(stream.device)->streams[stream.number];
}

/* Makes the GPU's context current to the end of the block, with the outcome in `gpu_scope.result`.
 * The application then gets back its own context and floating-point state. */
typedef struct GpuScope {
    CudaResult result;
    FloatState float_state;
} GpuScope;

GpuScope gpu_enter(Gpu *gpu);
void gpu_leave(const GpuScope *scope);
#define GPU_SCOPE(device) \
    __attribute__((cleanup(gpu_leave))) GpuScope gpu_scope = gpu_enter(gpu_of(device))

/* Within such a scope: until all the streams have done their work so far. */
CudaResult gpu_drain(Gpu *gpu);

/* Loading and unloading code make the driver wait for running kernels, by spinning unless the
 * context's flags say otherwise. Between these two calls they do. */
void gpu_begin_sleeping(Gpu *gpu);
void gpu_end_sleeping(Gpu *gpu);
