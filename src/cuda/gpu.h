/* One GPU: its context, its one stream, and waiting for that. */
#pragma once

#include "abi/isa.h"
#include "abi/processor.h"
#include "core/device.h"
#include "cuda/driver.h"

#include <pthread.h>

enum { STAGING_SLOTS = 4 };

/* Numbers a point in the stream. On coming there, the GPU writes the low half to host memory. */
typedef uint64_t GpuTicket;

/* Pinned memory that transfers pass through, a piece in each slot. */
typedef struct Staging {
    pthread_mutex_t lock;
    unsigned char *memory;
    GpuTicket last_uses[STAGING_SLOTS];
} Staging;

typedef struct Gpu {
    int handle;
    Isa isa;
    int most_shared_memory;
    bool has_memory_pools;

    pthread_mutex_t lock; /* Over starting, tickets and the graphs of command buffers. */
    CudaContext context;
    _Atomic(CudaStream) stream; /* NULL until the GPU is first used. */
    /* Counts the calls that have added to the stream, and those whose work is known to be done. */
    _Atomic uint64_t issued, done;
    _Atomic GpuTicket last_ticket;
    uint32_t *reached_ticket;
    Staging staging;
    _Atomic(unsigned char *) spare_printf_buffer;
} Gpu;

Gpu *gpu_of(const Device *device);

/* Makes the GPU's context current to the end of the block, with the outcome in `gpu_scope.result`.
 * The application then gets back its own context and floating-point state. */
typedef struct GpuScope {
    CudaResult result;
    FloatState float_state;
} GpuScope;

GpuScope gpu_enter(Gpu *gpu);
void gpu_leave(const GpuScope *scope);
#define GPU_SCOPE(gpu) __attribute__((cleanup(gpu_leave))) GpuScope gpu_scope = gpu_enter(gpu)

/* The rest is called within such a scope. */

/* Ends a call that has added to the stream, with driver_explain's answer. */
const char *gpu_issued(Gpu *gpu, CudaResult result);

CudaResult gpu_take_ticket(Gpu *gpu, GpuTicket *ticket);
CudaResult gpu_wait_for(Gpu *gpu, GpuTicket ticket);
CudaResult gpu_drain(Gpu *gpu);
