#include "core/commands/event_callbacks.h"

#include "core/threads/sync.h"

#include <stdlib.h>

typedef struct EventCallback {
    Task task;
    struct EventCallback *next;
    Event *event;
    cl_int trigger;
    EventNotify *function;
    void *user_data;
} EventCallback;

static _Thread_local bool defers;

bool event_callbacks_defer(bool from_now_on) {
    bool so_far = defers;
    defers = from_now_on;
    return so_far;
}

static Task *run_callback(Task *task) {
    EventCallback *callback = (EventCallback *)task;
    cl_int status = callback->event->status;
    /* Callbacks that each set off the next must neither nest nor keep this thread for ever. */
    bool outer = event_callbacks_defer(true);
    callback->function(callback->event, status < 0 ? status : callback->trigger,
                       callback->user_data);
    event_callbacks_defer(outer);
    object_release(callback->event);
    free(callback);
    return NULL;
}

void event_callbacks_run_due(Event *event) {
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
        if (defers)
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
    if (event->status <= trigger) event_callbacks_run_due(event);
    object_release(event);
    return true;
}

void event_callbacks_free(Event *event) {
    for (EventCallback *callback = event->callbacks, *next; callback; callback = next) {
        next = callback->next;
        free(callback);
    }
}
