/* One of a GPU's streams, and waiting for it. All is called within a GPU_SCOPE. */
#pragma once

#include "core/device.h"
#include "cuda/driver.h"

#include <pthread.h>

enum { STAGING_SLOTS = 4 };

/* Numbers a point in a stream. On coming there, the GPU writes the low half to host memory. */
typedef uint64_t GpuTicket;

/* Pinned memory that transfers pass through, a piece in each slot. */
typedef struct Staging {
    pthread_mutex_t lock;
    unsigned char *memory;
    GpuTicket last_uses[STAGING_SLOTS];
} Staging;

typedef struct GpuStream {
    CudaStream handle;
    /* Counts the calls that have added to it, and those whose work is known to be done. */
    _Atomic uint64_t issued, done;
    pthread_mutex_t ticket_lock;
    _Atomic GpuTicket last_ticket;
    uint32_t *reached_ticket;
    Staging staging;
} GpuStream;

/* Does nothing to one that is open. */
CudaResult stream_open(GpuStream *stream);

/* Ends a call that has added to the stream, with driver_explain's answer. */
const char *stream_issued(GpuStream *stream, CudaResult result);

static inline bool stream_is_idle(const GpuStream *stream) {
    return stream->done == stream->issued;
}

CudaResult stream_take_ticket(GpuStream *stream, GpuTicket *ticket);
CudaResult stream_reach(GpuStream *stream, GpuTicket ticket);

/* Waits for the calls that have ended. */
CudaResult stream_drain(GpuStream *stream);
