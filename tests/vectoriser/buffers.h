/* The memory that cases work on. Each buffer has an inaccessible page on both sides. */
#pragma once

#include "support/fixture.h"

enum {
    BUFFER_BYTES = 1 << 18, /* Enough for any 16-bit index into 32-bit words. */
    SCRATCH_BYTES = 1 << 14,
};

typedef struct Buffer {
    const char *name; /* That of the parameters that receive it. */
    void *host;
    cl_mem object; /* Lives in `host`. NULL if the device has no room for it. */
} Buffer;

void buffers_create(void);
void buffers_release(void);

/* NULL if there is none of that name. */
Buffer *buffers_find(const char *name);

/* Gives the output buffer the contents with which every run starts. */
void buffers_reset_output(void);

/* Brings the output to the device and back, which on the CPU copies nothing. */
void buffers_launch(cl_kernel kernel, const FixtureRange *range);
