/* Events, which are also the nodes of the graph of unfinished commands.
 *
 * An event is SUBMITTED from the start, since nothing waits for a flush. It has one terminal
 * transition. A failure spreads along wait lists, but not along a queue's own order. */
#pragma once

#include "core/accelerator.h"
#include "core/threads/pool.h"

typedef void EventNotify(cl_event event, cl_int status, void *user_data);

/* Lies in the waiting event, and in the list of the one that it waits for. */
typedef struct Edge {
    struct Edge *next;
    Event *waiter;
    bool spreads_failure;
} Edge;

typedef struct EventTimes {
    uint64_t queued, started, ended;
} EventTimes;

struct _cl_event {
    Object object;
    Queue *queue; /* NULL for a user event. */
    cl_command_type type;
    atomic_int status;
    atomic_bool has_sleepers;
    atomic_bool was_set; /* For a user event. */
    bool is_profiled;
    EventTimes times;

    Task task;
    Command *command; /* Captured, until it ends. */
    bool is_issued;   /* To an accelerator, as it was enqueued. */
    const char *failure;
    Mark *marks[2]; /* Before and after it, where they are needed. */

    /* Under the runtime's lock. */
    _Atomic(struct EventCallback *) callbacks;
    Edge *waiters;
    unsigned blockers;    /* What it still waits for. */
    cl_int outcome;       /* An error, once it is doomed. */
    bool follows_all;     /* One blocker is that older commands of its queue are unfinished. */
    Event *older, *newer; /* Among those. */
    Event *next_unblocked;
};

typedef struct WaitList {
    cl_uint count;
    Event *const *events;
} WaitList;

/* With one handle, and `extra` bytes behind it that are aligned as malloc's. NULL if memory is
 * short. */
Event *event_create(Context *context, Queue *queue, cl_command_type type, size_t extra);
void *event_extra(Event *event);

/* Under the lock: `waiter` cannot start until `event` has ended. */
void event_block(Event *waiter, Event *event, Edge *edge, bool spreads_failure);

/* Before the event joins the graph: gives its command to the queue's accelerator. */
void event_issue(Event *event);

/* Goes on with a command that nothing blocks. `here` says that the caller is about to wait. */
void event_start(Event *event, bool here);

void event_end_user_event(Event *event, cl_int status);

/* Helps with the commands numbered from `first` up to this one, and returns its final status. */
cl_int event_wait_from(Event *event, uint64_t first);
cl_int event_wait(Event *event);

/* Fails if memory is short. */
bool event_add_callback(Event *event, cl_int trigger, EventNotify *function, void *user_data);
