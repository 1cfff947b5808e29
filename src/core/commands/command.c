#include "core/commands/command.h"

#include "core/commands/command_buffer.h"
#include "core/commands/queue.h"
#include "core/context.h"
#include "core/memory/residence.h"
#include "core/numbers.h"
#include "core/trace/trace.h"

#include <stdalign.h>
#include <stddef.h>
#include <string.h>

static size_t padded(size_t size) { return round_up(size, alignof(max_align_t)); }

size_t command_captured_size(const Command *command) {
    return padded(sizeof *command) + padded(command->data_size) +
           padded(command->memory_count * sizeof(Memory *));
}

Command *command_capture(const Command *command, void *storage) {
    Command *captured = storage;
    unsigned char *data = (unsigned char *)storage + padded(sizeof *command);
    Memory **memories = (Memory **)(data + padded(command->data_size));
    *captured = *command;
    captured->data = command->data_size ? memcpy(data, command->data, command->data_size) : NULL;
    captured->memories = memories;
    for (size_t i = 0; i < command->memory_count; i++)
        memories[i] = object_retain(command->memories[i]);
    for (size_t i = 0; i < COUNT_OF(command->subjects); i++) object_retain(command->subjects[i]);
    return captured;
}

void command_release(const Command *captured) {
    for (size_t i = 0; i < captured->memory_count; i++) object_release(captured->memories[i]);
    for (size_t i = 0; i < COUNT_OF(captured->subjects); i++) object_release(captured->subjects[i]);
}

Transfer command_joined_rows(const Command *command) {
    Transfer transfer = command->transfer;
    Place *source = &transfer.source;
    Place *target = &transfer.target;
    size_t *extent = transfer.extent;
    if (command->kind == COMMAND_FILL) *source = *target;
    for (int axis = 1; axis < 3; axis++) {
        if (extent[1] > 1 && (source->row_pitch != extent[0] || target->row_pitch != extent[0]))
            break;
        extent[0] *= extent[1];
        extent[1] = extent[2];
        extent[2] = 1;
        source->row_pitch = source->slice_pitch;
        target->row_pitch = target->slice_pitch;
    }
    return transfer;
}

uint64_t command_estimate(const Device *device, const Command *command) {
    switch (command->kind) {
    case COMMAND_NOTHING: return 0;
    case COMMAND_CALL: return UNKNOWN_TIME;
    case COMMAND_REPLAY: return command_buffer_estimate(command->replayed);
    default: return device->operations->estimate(command);
    }
}

static const char *carry_out(Context *context, Stream stream, const Command *command) {
    return context->accelerator ? residence_run(context, stream, command)
                                : stream.device->operations->run(stream.device, command);
}

const char *command_run_on(Context *context, const Queue *queue, Stream stream,
                           const Command *command) {
    if (!trace_is_on) return carry_out(context, stream, command);
    TraceSpan span = trace_begin_command(queue, stream.device, command);
    const char *failure = carry_out(context, stream, command);
    if (!failure) failure = stream_wait(stream); /* An accelerator has only just started. */
    trace_end(span, failure ? OUTCOME_FAILED : OUTCOME_DONE);
    return failure;
}

static const char *call(Queue *queue, const Command *command) {
    const char *failure = stream_wait(queue->stream);
    if (!failure && queue->object.context->accelerator) return residence_call(queue, command);
    if (!failure) command->call.run(queue, command);
    return failure;
}

const char *command_run(Queue *queue, const Command *command) {
    switch (command->kind) {
    case COMMAND_NOTHING: return NULL;
    case COMMAND_CALL: return call(queue, command);
    case COMMAND_REPLAY: return command_buffer_replay(command, queue);
    default: return command_run_on(queue->object.context, queue, queue->stream, command);
    }
}
