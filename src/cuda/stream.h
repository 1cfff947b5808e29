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
    /* Counts the additions to it, and those that come before the last ticket. */
    _Atomic uint64_t issued, ticketed;
    pthread_mutex_t ticket_lock;
    _Atomic GpuTicket last_ticket;
    uint32_t *reached_ticket;
    _Atomic uint64_t last_long_wait; /* In nanoseconds. */
    Staging staging;
} GpuStream;

/* Does nothing to one that is open. */
CudaResult stream_open(GpuStream *stream);

/* Follows whatever adds work to the stream, and passes its result on. */
static inline CudaResult stream_note(GpuStream *stream, CudaResult result) {
    stream->issued++;
    return result;
}

/* These three are about the work that has been noted. */
bool stream_is_idle(const GpuStream *stream);
CudaResult stream_take_ticket(GpuStream *stream, GpuTicket *ticket);
CudaResult stream_drain(GpuStream *stream);

CudaResult stream_reach(GpuStream *stream, GpuTicket ticket);
