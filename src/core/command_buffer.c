#include "core/command_buffer.h"

#include "core/numbers.h"
#include "core/queue.h"
#include "core/sync.h"

#include <stdalign.h>
#include <stddef.h>
#include <stdlib.h>

typedef struct Recorded {
    struct Recorded *next;
    Command *command;
    alignas(max_align_t) unsigned char storage[];
} Recorded;

static void command_buffer_finalize(void *object) {
    CommandBuffer *buffer = object;
    for (Recorded *recorded = buffer->first, *next; recorded; recorded = next) {
        next = recorded->next;
        command_release(recorded->command);
        free(recorded);
    }
    object_release(buffer->queue);
}

CommandBuffer *command_buffer_create(Queue *queue) {
    CommandBuffer *buffer = object_create(sizeof *buffer, OBJECT_COMMAND_BUFFER,
                                          queue->object.context, command_buffer_finalize);
    if (!buffer) return NULL;
    buffer->queue = object_retain(queue);
    buffer->end = &buffer->first;
    return buffer;
}

cl_sync_point_khr command_buffer_record(CommandBuffer *buffer, const Command *command) {
    Recorded *recorded = malloc(sizeof *recorded + command_captured_size(command));
    if (!recorded) return 0;
    recorded->next = NULL;
    recorded->command = command_capture(command, recorded->storage);
    runtime_lock();
    *buffer->end = recorded;
    buffer->end = &recorded->next;
    cl_sync_point_khr point = ++buffer->command_count;
    runtime_unlock();
    return point;
}

uint64_t command_buffer_estimate(const CommandBuffer *buffer) {
    uint64_t time = 0;
    for (const Recorded *recorded = buffer->first; recorded; recorded = recorded->next)
        time = saturating_add(time, command_estimate(buffer->queue->device, recorded->command));
    return time;
}

const char *command_buffer_replay(const CommandBuffer *buffer, Queue *queue) {
    const char *failure = NULL;
    for (const Recorded *recorded = buffer->first; recorded && !failure; recorded = recorded->next)
        failure = command_run(queue, recorded->command);
    return failure;
}
