/* What a device does besides, if it has memory of its own and works while the host goes on.
 *
 * Such a device carries out all that it is given in that order, whichever queue it came from. Its
 * `run` takes only launches, and returns before they end. Where a function returns text, that is
 * NULL or says why it failed. */
#pragma once

#include "abi/bytes.h"
#include "core/commands/command.h"

typedef struct DeviceModule DeviceModule; /* Loaded code. */
typedef struct DeviceGraph DeviceGraph;   /* A command buffer in the device's own form. */
typedef struct Mark Mark;                 /* A point in the device's work. */

/* Which sides of a transfer lie in the device's memory. */
typedef enum Route { ROUTE_TO_DEVICE, ROUTE_TO_HOST, ROUTE_WITHIN } Route;

typedef struct Accelerator {
    const char *(*allocate)(const Device *device, size_t size, unsigned char **address);
    /* Work that is under way may still use the memory. */
    void (*free)(const Device *device, unsigned char *address);
    /* Host memory that every accelerator reaches at the same address. NULL if there is none. */
    void *(*allocate_pinned)(const Device *device, size_t size);
    void (*free_pinned)(const Device *device, void *address);

    /* A copy or a fill. One to the host has ended when this returns. */
    const char *(*transfer)(const Device *device, const Command *command, Route route);
    /* For a command buffer that holds only launches that do not print. */
    const char *(*replay)(const Device *device, CommandBuffer *buffer);
    void (*free_graph)(const Device *device, DeviceGraph *graph);

    /* On failure it stores a log, for the caller to free, unless memory is short. */
    DeviceModule *(*load)(const Device *device, Bytes object, char **log);
    void (*unload)(const Device *device, DeviceModule *module);

    /* After all the work so far. NULL on failure. */
    Mark *(*mark)(const Device *device, bool is_timed);
    void (*free_mark)(const Device *device, Mark *mark);
    /* Until the device has come to the mark or, without one, has done all the work so far. */
    const char *(*wait)(const Device *device, Mark *mark);
    /* In nanoseconds, between two timed marks that the device has come to. */
    uint64_t (*time_between)(const Device *device, Mark *first, Mark *second);
} Accelerator;
