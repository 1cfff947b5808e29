/* Command queues.
 *
 * A queue lists its unfinished commands by age. A command that follows all older ones, as each does
 * in an in-order queue, is blocked until it is the oldest. So only wait lists and barriers need
 * edges. A brief command that nothing blocks runs within the call that enqueues it.
 *
 * An accelerator's streams keep the order by themselves. So it is issued a command as soon as it
 * has been issued all that the command waits for, and a thread waits for it only where someone can
 * tell.
 */
#pragma once

#include "core/commands/event.h"
#include "core/device.h"

#include <pthread.h>
#include <sys/queue.h>

/* The flags and their value, and the terminator. */
enum { MAX_QUEUE_PROPERTIES = 3 };

#define SUPPORTED_QUEUE_FLAGS (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE)

struct _cl_command_queue {
    Object object;
    Device *device;
    Stream stream;
    unsigned number; /* In order of creation, from 1. */
    _Atomic cl_command_queue_properties flags;
    cl_queue_properties properties[MAX_QUEUE_PROPERTIES];
    size_t property_count;
    atomic_bool has_failed;         /* A command could not run, and no wait has said so yet. */
    _Atomic uint64_t last_end_time; /* Of an accelerator's profiled commands. */

    /* Held to enqueue, so that no command overtakes one that runs within its call. */
    pthread_mutex_t entrance;

    /* Written under the runtime's lock. */
    _Atomic(Event *) oldest;
    Event *newest;
    Event *barrier; /* The newest that is unfinished. */
    uint64_t enqueued_count;
    atomic_uint unissued_count; /* Of the unfinished commands. */
    LIST_ENTRY(_cl_command_queue) link;
};

/* The parameters that all clEnqueue calls share. */
typedef struct Submission {
    WaitList waits;
    Event **event;
    bool blocking;
} Submission;

/* NULL if memory is short. */
Queue *queue_create(Context *context, Device *device, cl_command_queue_properties flags);

cl_int queue_submit(Queue *queue, const Command *command, Submission submission);
cl_int queue_finish(Queue *queue);

/* Under the lock: takes out an event that has ended. Returns the one that this makes the oldest. */
Event *queue_remove(Queue *queue, Event *event);
