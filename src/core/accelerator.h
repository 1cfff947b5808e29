/* What a device does besides, if it has memory of its own and works while the host goes on.
 *
 * Such a device has several streams. It carries out what a stream is given in that order, and
 * different streams side by side. Where a function returns text, that is NULL or says why it
 * failed.
 */
#pragma once

#include "abi/bytes.h"
#include "core/commands/command.h"

typedef struct DeviceModule DeviceModule; /* Loaded code. */
typedef struct DeviceGraph DeviceGraph;   /* A command buffer in the device's own form. */
typedef struct Mark Mark;                 /* A point in a stream. */

/* Which sides of a transfer lie in the device's memory. */
typedef enum Route { ROUTE_TO_DEVICE, ROUTE_TO_HOST, ROUTE_WITHIN } Route;

typedef struct Accelerator {
    /* These two take their places in the stream, like its other work. */
    const char *(*allocate)(Stream stream, size_t size, unsigned char **address);
    void (*free)(Stream stream, unsigned char *address, size_t size);

    /* Host memory that every accelerator reaches at the same address. NULL if there is none. */
    void *(*allocate_pinned)(const Device *device, size_t size);
    void (*free_pinned)(const Device *device, void *address);
    /* Makes other host memory as fast, for the copies that say `uses_pin`. False if it does not. */
    bool (*pin)(const Device *device, void *address, size_t size);
    void (*unpin)(const Device *device, void *address);

    const char *(*launch)(Stream stream, const Command *command);
    /* A copy or a fill. One to the host has ended when this returns. */
    const char *(*transfer)(Stream stream, const Command *command, Route route);
    /* For a command buffer that holds only launches that do not print. */
    const char *(*replay)(Stream stream, CommandBuffer *buffer);
    void (*free_graph)(const Device *device, DeviceGraph *graph);

    /* On failure it stores a log, for the caller to free, unless memory is short. */
    DeviceModule *(*load)(const Device *device, Bytes object, char **log);
    void (*unload)(const Device *device, DeviceModule *module);

    /* After the stream's work so far. NULL on failure. */
    Mark *(*mark)(Stream stream, bool is_timed);
    void (*free_mark)(const Device *device, Mark *mark);
    /* These wait until a stream has come to the mark or, without one, has done its work so far.
     * `wait` holds up the calling thread, and `follow` the later work of another stream. */
    const char *(*wait)(Stream stream, Mark *mark);
    const char *(*follow)(Stream follower, unsigned leader, Mark *mark);
    /* In nanoseconds, between two timed marks that the device has come to. */
    uint64_t (*time_between)(const Device *device, Mark *first, Mark *second);
} Accelerator;
