/* Recorded commands, replayed as one. A command can wait only for those recorded before it, so the
 * order of recording satisfies every sync point and barrier. */
#pragma once

#include "core/accelerator.h"

#include <stdalign.h>
#include <stddef.h>

/* The flags and their value, and the terminator. */
enum { MAX_COMMAND_BUFFER_PROPERTIES = 3 };

typedef struct Recorded {
    struct Recorded *next;
    Command *command;
    alignas(max_align_t) unsigned char storage[];
} Recorded;

struct _cl_command_buffer_khr {
    Object object;
    Queue *queue;
    cl_command_buffer_properties_khr properties[MAX_COMMAND_BUFFER_PROPERTIES];
    size_t property_count;
    atomic_bool finalized;
    atomic_uint command_count;
    Recorded *first, **end;
    bool needs_host; /* It holds a transfer, or a kernel that prints. */
    DeviceGraph *graph;
};

/* NULL if memory is short. */
CommandBuffer *command_buffer_create(Queue *queue);

/* Sync points count commands from 1. Returns 0 if memory is short. */
cl_sync_point_khr command_buffer_record(CommandBuffer *buffer, const Command *command);

uint64_t command_buffer_estimate(const CommandBuffer *buffer);
const char *command_buffer_replay(const Command *replay, Queue *queue);
