#include "core/commands/event.h"

#include "core/commands/queue.h"
#include "core/error.h"
#include "core/numbers.h"
#include "core/threads/sync.h"

#include <stdalign.h>
#include <stddef.h>
#include <stdlib.h>

typedef struct EventCallback {
    Task task;
    struct EventCallback *next;
    Event *event;
    cl_int trigger;
    EventNotify *function;
    void *user_data;
} EventCallback;

static _Thread_local bool in_callback;

static Task *run_callback(Task *task) {
    EventCallback *callback = (EventCallback *)task;
    cl_int status = callback->event->status;
    bool outer = in_callback;
    in_callback = true;
    callback->function(callback->event, status < 0 ? status : callback->trigger,
                       callback->user_data);
    in_callback = outer;
    object_release(callback->event);
    free(callback);
    return NULL;
}

/* Called after a change of the status or of the list, so one of two racing threads sees both. */
static void run_due_callbacks(Event *event) {
    if (!atomic_load(&event->callbacks)) return;
    EventCallback *due = NULL;
    EventCallback *later = NULL;
    runtime_lock();
    for (EventCallback *callback = event->callbacks, *next; callback; callback = next) {
        EventCallback **list = event->status <= callback->trigger ? &due : &later;
        next = callback->next;
        callback->next = *list;
        *list = callback;
    }
    event->callbacks = later;
    runtime_unlock();

    for (EventCallback *next; due; due = next) {
        next = due->next;
        object_retain(event);
        /* Callbacks that each set off the next must neither nest nor keep this thread for ever. */
        if (in_callback)
            pool_submit(&due->task);
        else
            run_callback(&due->task);
    }
}

bool event_add_callback(Event *event, cl_int trigger, EventNotify *function, void *user_data) {
    EventCallback *callback = malloc(sizeof *callback);
    if (!callback) return false;
    *callback = (EventCallback){{.run = run_callback}, NULL, event, trigger, function, user_data};
    object_retain(event); /* A callback may release the caller's handle. */
    runtime_lock();
    callback->next = event->callbacks;
    event->callbacks = callback;
    runtime_unlock();
    run_due_callbacks(event);
    object_release(event);
    return true;
}

static void doom(Event *event) { event->outcome = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST; }

void event_block(Event *waiter, Event *event, Edge *edge, bool spreads_failure) {
    if (event_has_ended(event)) {
        if (event->status < 0 && spreads_failure) doom(waiter);
        return;
    }
    *edge = (Edge){event->waiters, waiter, spreads_failure};
    event->waiters = edge;
    waiter->blockers++;
}

static void unblock(Event *event, Event **unblocked) {
    /* Only a command that a fork has cut off can have ended while it was blocked. */
    if (--event->blockers || event_has_ended(event)) return;
    event->next_unblocked = *unblocked;
    *unblocked = event;
}

/* The terminal transition. It gives up the reference that kept an unfinished event alive. */
static void end(Event *event, Event **unblocked) {
    /* First, so that whoever sees the event ended also finds its objects let go. */
    if (event->command) command_release(event->command);
    if (event->is_profiled && !event->times.ended) event->times.ended = clock_now();
    if (!event->times.started) event->times.started = event->times.ended;

    runtime_lock();
    atomic_store(&event->status, event->outcome);
    for (Edge *edge = event->waiters; edge; edge = edge->next) {
        if (event->outcome < 0 && edge->spreads_failure) doom(edge->waiter);
        unblock(edge->waiter, unblocked);
    }
    Event *now_oldest = event->queue ? queue_remove(event->queue, event) : NULL;
    if (now_oldest && now_oldest->follows_all) unblock(now_oldest, unblocked);
    runtime_unlock();

    if (atomic_load(&event->has_sleepers)) futex_wake(&event->status);
    run_due_callbacks(event);
    object_release(event);
}

/* Works off a list instead of recursing, since chains can be of any length. Commands that have
 * something to run go to the pool, but for one, which is returned. */
static Task *advance(Event *unblocked) {
    Task *kept = NULL;
    while (unblocked) {
        Event *event = unblocked;
        unblocked = event->next_unblocked;
        bool is_empty =
            event->command->kind == COMMAND_NOTHING && !event->queue->device->accelerator;
        if (event->outcome < 0 || is_empty) {
            end(event, &unblocked);
            continue;
        }
        if (kept) pool_submit(kept);
        kept = &event->task;
    }
    return kept;
}

static Task *end_and_advance(Event *event) {
    Event *unblocked = NULL;
    end(event, &unblocked);
    return advance(unblocked);
}

static void issue(Event *event) {
    Stream stream = event->queue->stream;
    const Accelerator *accelerator = stream.device->accelerator;
    if (event->is_profiled) {
        event->times.started = clock_now();
        event->marks[0] = accelerator->mark(stream, true);
    }
    event->failure = command_run(event->queue, event->command);
    if (event->is_profiled || event->is_issued)
        event->marks[1] = accelerator->mark(stream, event->is_profiled);
}

void event_issue(Event *event) {
    event->is_issued = true;
    issue(event);
}

/* An accelerator measures only how long a command took. It started when it was issued, or else when
 * the one before it ended. */
static void read_times(Event *event) {
    Queue *queue = event->queue;
    uint64_t length =
        queue->device->accelerator->time_between(queue->device, event->marks[0], event->marks[1]);
    uint64_t last_end = queue->last_end_time;
    event->times.started = MAX(event->times.started, last_end);
    queue->last_end_time = event->times.ended = MIN(event->times.started + length, clock_now());
}

static bool is_watched(Event *event) {
    if (event->object.handles) return true;
    runtime_lock();
    bool has_followers = event->waiters || event->callbacks;
    runtime_unlock();
    return has_followers;
}

static const char *run_on_accelerator(Event *event) {
    Stream stream = event->queue->stream;
    if (!event->is_issued) issue(event);
    if (event->failure || !is_watched(event)) return event->failure;
    const char *failure = stream.device->accelerator->wait(stream, event->marks[1]);
    if (!failure && event->marks[0] && event->marks[1]) read_times(event);
    return failure;
}

static const char *run_on_host(Event *event) {
    if (event->is_profiled) event->times.started = clock_now();
    return command_run(event->queue, event->command);
}

static Task *run_command(Task *task) {
    Event *event = (Event *)((char *)task - offsetof(Event, task));
    atomic_store(&event->status, CL_RUNNING);
    run_due_callbacks(event);
    const char *failure =
        event->queue->device->accelerator ? run_on_accelerator(event) : run_on_host(event);
    if (failure) {
        ERROR_SCOPE("a queued command", event);
        event->outcome = fail(CL_OUT_OF_RESOURCES, "%s", failure);
        atomic_store(&event->queue->has_failed, true);
    }
    return end_and_advance(event);
}

static Interest interest_in(const Event *event, uint64_t first) {
    return (Interest){event->queue, first, event->task.ticket.number};
}

void event_start(Event *event, bool here) {
    Interest interest = interest_in(event, event->task.ticket.number);
    Task *task = advance(event);
    if (task && here) pool_run(task, &interest);
    if (task && !here) pool_submit(task);
}

void event_end_user_event(Event *event, cl_int status) {
    event->outcome = status;
    Task *task = end_and_advance(object_retain(event));
    if (task) pool_submit(task);
}

cl_int event_wait_from(Event *event, uint64_t first) {
    if (event_has_ended(event)) return event->status;
    object_retain(event); /* One of its callbacks may release the caller's handle. */
    Interest interest = interest_in(event, first);
    if (event->queue) pool_help(&interest, &event->status);
    if (!event_has_ended(event)) atomic_store(&event->has_sleepers, true);
    cl_int status;
    while ((status = event->status) > CL_COMPLETE) futex_sleep(&event->status, status);
    object_release(event);
    return status;
}

cl_int event_wait(Event *event) {
    return event_wait_from(event, event->follows_all ? 0 : event->task.ticket.number);
}

static void event_finalize(void *object) {
    Event *event = object;
    for (EventCallback *callback = event->callbacks, *next; callback; callback = next) {
        next = callback->next;
        free(callback);
    }
    for (size_t i = 0; i < COUNT_OF(event->marks); i++) {
        if (event->marks[i])
            event->queue->device->accelerator->free_mark(event->queue->device, event->marks[i]);
    }
    object_release(event->queue);
}

static size_t padded_event_size(void) { return round_up(sizeof(Event), alignof(max_align_t)); }

void *event_extra(Event *event) { return (char *)event + padded_event_size(); }

Event *event_create(Context *context, Queue *queue, cl_command_type type, size_t extra) {
    Event *event =
        object_create(padded_event_size() + extra, OBJECT_EVENT, context, event_finalize);
    if (!event) return NULL;
    event->queue = object_retain(queue);
    event->type = type;
    atomic_init(&event->status, CL_SUBMITTED);
    event->task.run = run_command;
    event->is_profiled = queue && (queue->flags & CL_QUEUE_PROFILING_ENABLE);
    if (event->is_profiled) event->times.queued = clock_now();
    return event;
}
