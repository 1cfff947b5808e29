/* Wait lists, markers and barriers. */
#include "api/enqueue.h"

cl_int check_events(cl_uint count, Event *const *events) {
    REQUIRE(count && events, CL_INVALID_VALUE, "no events are given");
    TRY(check_handle(events[0], OBJECT_EVENT));
    for (cl_uint i = 1; i < count; i++)
        TRY(check_member(events[0]->object.context, events[i], OBJECT_EVENT));
    return CL_SUCCESS;
}

cl_int enqueue(Queue *queue, const Command *command, bool blocking, WAIT_PARAMETERS) {
    REQUIRE(!wait_count == !wait_list, CL_INVALID_EVENT_WAIT_LIST,
            "the wait list is %sNULL, but its length is %u", wait_list ? "not " : "", wait_count);
    for (cl_uint i = 0; i < wait_count; i++) {
        REQUIRE(object_is(wait_list[i], OBJECT_EVENT), CL_INVALID_EVENT_WAIT_LIST,
                "entry %u of the wait list is not a live event", i);
        TRY(check_member(queue->object.context, wait_list[i], OBJECT_EVENT));
    }
    return queue_submit(queue, command, (Submission){{wait_count, wait_list}, event, blocking});
}

cl_int enqueue_nothing(Queue *queue, cl_command_type type, void *subject, bool blocking,
                       WAIT_PARAMETERS) {
    return enqueue(queue, &(Command){.type = type, .subjects = {subject}}, blocking,
                   WAIT_ARGUMENTS);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    return enqueue_nothing(queue, CL_COMMAND_MARKER, NULL, false, WAIT_ARGUMENTS);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    return enqueue_nothing(queue, CL_COMMAND_BARRIER, NULL, false, WAIT_ARGUMENTS);
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event *event) {
    ENTER(queue, OBJECT_QUEUE);
    REQUIRE(event, CL_INVALID_VALUE, "the place for the event is NULL");
    return enqueue_nothing(queue, CL_COMMAND_MARKER, NULL, false, 0, NULL, event);
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
    ENTER(queue, OBJECT_QUEUE);
    return enqueue_nothing(queue, CL_COMMAND_BARRIER, NULL, false, 0, NULL, NULL);
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event *events) {
    ENTER(queue, OBJECT_QUEUE);
    TRY(check_events(count, events));
    return enqueue_nothing(queue, CL_COMMAND_BARRIER, NULL, false, count, events, NULL);
}
