#include "core/commands/event.h"

#include "core/commands/event_callbacks.h"
#include "core/commands/queue.h"
#include "core/error.h"
#include "core/numbers.h"
#include "core/threads/sync.h"

#include <stdalign.h>
#include <stddef.h>

/* How long the thread that sets a user event goes on with the commands that this frees. */
enum { FOLLOW_UP_TIME = 50 * MICROSECOND };

static bool event_has_ended(const Event *event) { return event->status <= CL_COMPLETE; }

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
    event_callbacks_run_due(event);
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

static Event *event_of(Task *task) { return (Event *)((char *)task - offsetof(Event, task)); }

static Task *run_command(Task *task) {
    Event *event = event_of(task);
    atomic_store(&event->status, CL_RUNNING);
    event_callbacks_run_due(event);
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

static bool ends_by(const Event *event, uint64_t deadline) {
    const Device *device = event->queue->device;
    return !device->accelerator &&
           saturating_add(clock_now(), command_estimate(device, event->command)) <= deadline;
}

/* Returns what is left. The application may hold a lock that the commands' callbacks take. */
static Task *run_briefly(Task *task) {
    if (event_callbacks_defer(true)) return task;
    uint64_t deadline = clock_now() + FOLLOW_UP_TIME;
    while (task && ends_by(event_of(task), deadline)) task = run_command(task);
    event_callbacks_defer(false);
    return task;
}

void event_end_user_event(Event *event, cl_int status) {
    event->outcome = status;
    Task *task = end_and_advance(object_retain(event));
    if (task) task = run_briefly(task);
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
    event_callbacks_free(event);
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
