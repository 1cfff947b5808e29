#include "core/commands/command_buffer.h"

#include "core/commands/queue.h"
#include "core/numbers.h"
#include "core/programs/kernel.h"
#include "core/threads/sync.h"

#include <stdlib.h>

static void command_buffer_finalize(void *object) {
    CommandBuffer *buffer = object;
    const Device *device = buffer->queue->device;
    if (buffer->graph) device->accelerator->free_graph(device, buffer->graph);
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
    buffer->needs_host |= command->kind == COMMAND_LAUNCH ? command->launch.info->uses_printf
                                                          : command->kind != COMMAND_NOTHING;
    *buffer->end = recorded;
    buffer->end = &recorded->next;
    cl_sync_point_khr point = ++buffer->command_count;
    runtime_unlock();
    return point;
}

uint64_t command_buffer_estimate(const CommandBuffer *buffer) {
    uint64_t time = 0;
    if (buffer->queue->device->accelerator && !buffer->needs_host) return time;
    for (const Recorded *recorded = buffer->first; recorded; recorded = recorded->next)
        time = saturating_add(time, command_estimate(buffer->queue->device, recorded->command));
    return time;
}

const char *command_buffer_replay(const Command *replay, Queue *queue) {
    const CommandBuffer *buffer = replay->replayed;
    if (queue->device->accelerator && !buffer->needs_host)
        return command_run_on(queue->object.context, queue, queue->stream, replay);
    const char *failure = NULL;
    for (const Recorded *recorded = buffer->first; recorded && !failure; recorded = recorded->next)
        failure = command_run(queue, recorded->command);
    return failure;
}
