#include "core/trace/trace.h"

#include "core/commands/queue.h"
#include "core/numbers.h"
#include "core/programs/kernel.h"
#include "core/threads/sync.h"
#include "core/trace/sheet.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BUILD_NAME_ROOM = 127 };

static _Thread_local TraceRecord *latest;

static TraceSpan begin(const TraceRecord *head, const char *name, size_t room) {
    TraceSpan span = trace_sheet_add(head, name, room);
    if (span.record) latest = span.record;
    return span;
}

static const char *command_name(const Queue *queue, const Command *command) {
    switch (command->kind) {
    case COMMAND_LAUNCH: return command->launch.info->name;
    case COMMAND_REPLAY: return "command buffer";
    case COMMAND_FILL: return "fill";
    default: break;
    }
    if (!queue) return "initial copy";
    bool has_source = command->subjects[0], has_target = command->subjects[1];
    return has_source == has_target ? "copy" : has_source ? "read" : "write";
}

TraceSpan trace_begin_command(const Queue *queue, const Device *device, const Command *command) {
    bool is_ordered = queue && !(queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    TraceRecord head = {.activity = ACTIVITY_LAUNCH,
                        .queue = queue ? queue->number : 0,
                        .thread = is_ordered ? 0 : gettid(),
                        .site = device->site};
    if (command->kind == COMMAND_LAUNCH) {
        const Range *range = &command->launch.range;
        head.dimensions = range->dimensions;
        memcpy(head.global_size, range->global, sizeof head.global_size);
        memcpy(head.local_size, range->local, sizeof head.local_size);
    } else if (command->kind != COMMAND_REPLAY) {
        head.activity = ACTIVITY_TRANSFER;
        head.bytes = volume(command->transfer.extent);
    }
    const char *name = command_name(queue, command);
    return begin(&head, name, strnlen(name, TRACE_MAX_NAME));
}

TraceSpan trace_begin_build(void) {
    return begin(&(TraceRecord){.activity = ACTIVITY_BUILD, .thread = gettid()}, "(program)",
                 BUILD_NAME_ROOM);
}

TraceSpan trace_begin_code(Activity activity, const KernelInfo *kernel, const CodeFacts *facts) {
    TraceRecord head = {.activity = activity, .tier = facts->tier, .thread = gettid()};
    return begin(&head, kernel->name, strnlen(kernel->name, TRACE_MAX_NAME));
}

void trace_note_code(const KernelCode *code) {
    if (!latest) return;
    latest->tier = code->facts.tier;
    latest->isa = code->facts.isa;
    latest->code = code->info;
}

void trace_name_build(TraceSpan span, const Executable *executable) {
    uint32_t count = span.record && executable ? executable_kernel_count(executable) : 0;
    if (!count) return;
    char *name = span.record->name;
    int length = snprintf(name, BUILD_NAME_ROOM, "%.100s", executable_kernel(executable, 0)->name);
    if (count > 1)
        (void)snprintf(name + length, BUILD_NAME_ROOM - length, " and %u more", count - 1);
}

void trace_end(TraceSpan span, Outcome outcome) {
    if (!span.record) return;
    latest = NULL;
    span.record->outcome = outcome;
    span.record->end = clock_now();
    trace_sheet_release(span.sheet);
}
