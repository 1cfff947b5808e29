/* Recorded commands, replayed as one. A command can wait only for those recorded before it, so the
 * order of recording satisfies every sync point and barrier. */
#pragma once

#include "core/command.h"

/* The flags and their value, and the terminator. */
enum { MAX_COMMAND_BUFFER_PROPERTIES = 3 };

struct _cl_command_buffer_khr {
    Object object;
    Queue *queue;
    cl_command_buffer_properties_khr properties[MAX_COMMAND_BUFFER_PROPERTIES];
    size_t property_count;
    atomic_bool finalized;
    atomic_uint command_count;
    struct Recorded *first, **end;
};

/* NULL if memory is short. */
CommandBuffer *command_buffer_create(Queue *queue);

/* Sync points count commands from 1. Returns 0 if memory is short. */
cl_sync_point_khr command_buffer_record(CommandBuffer *buffer, const Command *command);

uint64_t command_buffer_estimate(const CommandBuffer *buffer);
const char *command_buffer_replay(const CommandBuffer *buffer, Queue *queue);
