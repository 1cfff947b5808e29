#include "core/commands/queue.h"

#include "core/error.h"
#include "core/threads/sync.h"

/* Handing a command over costs more than the application could gain by not waiting this long. */
enum { BRIEF_TIME = 50 * MICROSECOND };

static LIST_HEAD(, _cl_command_queue) all_queues;
static unsigned queues_created;

static void queue_finalize(void *object) {
    Queue *queue = object;
    runtime_lock();
    LIST_REMOVE(queue, link);
    queue->device->queue_counts[queue->stream.number]--;
    runtime_unlock();
    pthread_mutex_destroy(&queue->entrance);
    object_release(queue->device);
}

static Stream take_stream(Device *device) {
    unsigned *counts = device->queue_counts;
    unsigned least_used = device->accelerator ? RUNTIME_STREAM + 1 : RUNTIME_STREAM;
    for (unsigned number = least_used; device->accelerator && number < MAX_STREAMS; number++)
        if (counts[number] < counts[least_used]) least_used = number;
    counts[least_used]++;
    return (Stream){device, least_used};
}

Queue *queue_create(Context *context, Device *device, cl_command_queue_properties flags) {
    Queue *queue = object_create(sizeof *queue, OBJECT_QUEUE, context, queue_finalize);
    if (!queue) return NULL;
    queue->device = object_retain(device);
    queue->flags = flags;
    pthread_mutex_init(&queue->entrance, NULL);
    runtime_lock();
    LIST_INSERT_HEAD(&all_queues, queue, link);
    queue->stream = take_stream(device);
    queue->number = ++queues_created;
    runtime_unlock();
    return queue;
}

Event *queue_remove(Queue *queue, Event *event) {
    if (queue->barrier == event) queue->barrier = NULL;
    if (!event->is_issued) queue->unissued_count--;
    *(event->newer ? &event->newer->older : &queue->newest) = event->older;
    if (event->older) {
        event->older->newer = event->newer;
        return NULL;
    }
    atomic_store_explicit(&queue->oldest, event->newer, memory_order_release);
    return event->newer;
}

static void append(Queue *queue, Event *event) {
    event->task.ticket = (Ticket){queue, ++queue->enqueued_count};
    if (!event->is_issued) queue->unissued_count++;
    event->older = queue->newest;
    queue->newest = event;
    if (event->older)
        event->older->newer = event;
    else
        atomic_store_explicit(&queue->oldest, event, memory_order_relaxed);
}

/* `edges` has room for the wait list and a barrier. Says whether nothing blocks the event. */
static bool insert(Queue *queue, Event *event, WaitList waits, Edge *edges) {
    bool is_barrier = event->type == CL_COMMAND_BARRIER;
    bool gathers = (is_barrier || event->type == CL_COMMAND_MARKER) && waits.count == 0;
    event->follows_all = gathers || !(queue->flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);

    runtime_lock();
    append(queue, event);
    if (event->follows_all && event->older) event->blockers++;
    if (queue->barrier) event_block(event, queue->barrier, edges++, false);
    if (is_barrier) queue->barrier = event;
    for (cl_uint i = 0; i < waits.count; i++) event_block(event, waits.events[i], edges++, true);
    bool is_free = event->blockers == 0;
    runtime_unlock();
    return is_free;
}

/* False if only the host can see to it that the event comes before the queue's next command. */
static bool order_after(const Queue *queue, const Event *event) {
    cl_int status = event->status;
    if (status <= CL_COMPLETE) return status == CL_COMPLETE;
    if (!event->is_issued || event->failure || event->queue->device != queue->device) return false;
    return !queue->device->accelerator->follow(queue->stream, event->queue->stream.number,
                                               event->marks[1]);
}

static bool can_run_at_once(const Queue *queue, const Command *command, WaitList waits) {
    if (atomic_load_explicit(&queue->unissued_count, memory_order_acquire)) return false;
    for (cl_uint i = 0; i < waits.count; i++)
        if (!order_after(queue, waits.events[i])) return false;
    return command_estimate(queue->device, command) <= BRIEF_TIME;
}

static const char *run_at_once(Queue *queue, const Command *command, Event *event) {
    bool is_profiled = event && event->is_profiled;
    if (is_profiled) event->times.started = clock_now();
    const char *failure = command_run(queue, command);
    if (is_profiled) event->times.ended = clock_now();
    if (event) atomic_init(&event->status, CL_COMPLETE);
    return failure;
}

/* These two start with the entrance held and leave it. They give `*event` a handle if they can. */

static cl_int submit_brief(Queue *queue, const Command *command, bool needs_event, Event **event) {
    if (needs_event) *event = event_create(queue->object.context, queue, command->type, 0);
    const char *failure = needs_event && !*event ? NULL : run_at_once(queue, command, *event);
    pthread_mutex_unlock(&queue->entrance);
    REQUIRE_ALLOCATED(*event || !needs_event);
    REQUIRE(!failure, CL_OUT_OF_RESOURCES, "%s", failure);
    return CL_SUCCESS;
}

static cl_int submit_to_graph(Queue *queue, const Command *command, Submission submission,
                              bool issues, Event **result) {
    size_t command_size = command_captured_size(command);
    size_t edges_size = (submission.waits.count + (size_t)1) * sizeof(Edge);
    Event *event = *result =
        event_create(queue->object.context, queue, command->type, command_size + edges_size);
    bool is_free = false;
    if (event) {
        char *extra = event_extra(object_retain(event));
        event->command = command_capture(command, extra);
        if (issues) event_issue(event);
        is_free = insert(queue, event, submission.waits, (Edge *)(extra + command_size));
    }
    pthread_mutex_unlock(&queue->entrance);
    REQUIRE_ALLOCATED(event);

    if (is_free) event_start(event, submission.blocking);
    cl_int status = submission.blocking ? event_wait(event) : CL_COMPLETE;
    REQUIRE(status == CL_COMPLETE, status, "the command or an event that it waited for failed");
    return CL_SUCCESS;
}

/* Otherwise an application that keeps no events would take stale data for a result. */
static cl_int report_failure(Queue *queue) {
    REQUIRE(!queue->has_failed || !atomic_exchange(&queue->has_failed, false), CL_OUT_OF_RESOURCES,
            "an earlier command of this queue could not run");
    return CL_SUCCESS;
}

cl_int queue_submit(Queue *queue, const Command *command, Submission submission) {
    Event *event = NULL;
    pthread_mutex_lock(&queue->entrance);
    bool at_once = can_run_at_once(queue, command, submission.waits);
    bool is_watched = queue->device->accelerator && (submission.event || submission.blocking);
    cl_int status =
        at_once && !is_watched
            ? submit_brief(queue, command, submission.event, &event)
            : submit_to_graph(queue, command, submission, at_once && !submission.blocking, &event);
    if (status == CL_SUCCESS && submission.blocking) status = report_failure(queue);
    if (status == CL_SUCCESS && submission.event)
        *submission.event = event;
    else if (event)
        object_drop_handle(event);
    return status;
}

/* Retained. `*last` starts at 0 and then bounds the search, as other threads may go
 * on enqueuing. */
static Event *newest_unfinished(Queue *queue, uint64_t *last) {
    if (!atomic_load_explicit(&queue->oldest, memory_order_acquire)) return NULL;
    runtime_lock();
    if (!*last) *last = queue->enqueued_count;
    Event *event = queue->newest;
    while (event && event->task.ticket.number > *last) event = event->older;
    object_retain(event);
    runtime_unlock();
    return event;
}

cl_int queue_finish(Queue *queue) {
    uint64_t last = 0;
    for (Event *event; (event = newest_unfinished(queue, &last)); object_release(event))
        event_wait_from(event, 0);
    const char *failure = stream_wait(queue->stream);
    REQUIRE(!failure, CL_OUT_OF_RESOURCES, "%s", failure);
    return report_failure(queue);
}

/* The threads that would have finished these commands do not exist in a child. */
static void fail_unfinished_commands(void) {
    for (Queue *queue = LIST_FIRST(&all_queues); queue; queue = LIST_NEXT(queue, link)) {
        if (queue->oldest) queue->has_failed = true;
        for (Event *event = queue->oldest; event; event = event->newer)
            event->status = CL_OUT_OF_RESOURCES;
        queue->oldest = queue->newest = queue->barrier = NULL;
        queue->unissued_count = 0;
        pthread_mutex_init(&queue->entrance, NULL);
    }
}

__attribute__((constructor)) static void prepare_for_fork(void) {
    pthread_atfork(NULL, NULL, fail_unfinished_commands);
}
