#include "api/enqueue.h"
#include "api/info.h"

static cl_int create_user_event(Context *context, Event **result) {
    TRY(check_handle(context, OBJECT_CONTEXT));
    REQUIRE_ALLOCATED(*result = event_create(context, NULL, CL_COMMAND_USER, 0));
    return CL_SUCCESS;
}

cl_event clCreateUserEvent(cl_context context, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Event *event = NULL;
    cl_int status = create_user_event(context, &event);
    return created(event, status, errcode_ret);
}

cl_int clSetUserEventStatus(cl_event event, cl_int status) {
    ENTER(event, OBJECT_EVENT);
    REQUIRE(!event->queue, CL_INVALID_EVENT, "the event is not a user event");
    REQUIRE(status <= CL_COMPLETE, CL_INVALID_VALUE, "%d is neither CL_COMPLETE nor an error",
            status);
    REQUIRE(!atomic_exchange(&event->was_set, true), CL_INVALID_OPERATION,
            "the event's status has been set already");
    event_end_user_event(event, status);
    return CL_SUCCESS;
}

cl_int clRetainEvent(cl_event event) { return retain_handle(__func__, event, OBJECT_EVENT); }

cl_int clReleaseEvent(cl_event event) { return release_handle(__func__, event, OBJECT_EVENT); }

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
    ERROR_SCOPE(__func__, count && events ? events[0] : NULL);
    TRY(check_events(count, events));
    cl_uint failures = 0;
    for (cl_uint i = 0; i < count; i++) failures += event_wait(events[i]) != CL_COMPLETE;
    REQUIRE(!failures, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "%u of the events failed",
            failures);
    return CL_SUCCESS;
}

cl_int clSetEventCallback(cl_event event, cl_int trigger, EventNotify *notify, void *user_data) {
    ENTER(event, OBJECT_EVENT);
    REQUIRE(notify, CL_INVALID_VALUE, "the callback is NULL");
    REQUIRE(trigger >= CL_COMPLETE && trigger <= CL_SUBMITTED, CL_INVALID_VALUE,
            "%d is not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE", trigger);
    REQUIRE_ALLOCATED(event_add_callback(event, trigger, notify, user_data));
    return CL_SUCCESS;
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void *value,
                      size_t *size_ret) {
    ENTER(event, OBJECT_EVENT);
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_EVENT_COMMAND_QUEUE: return INFO_VALUE(request, cl_command_queue, event->queue);
    case CL_EVENT_CONTEXT: return INFO_VALUE(request, cl_context, event->object.context);
    case CL_EVENT_COMMAND_TYPE: return INFO_VALUE(request, cl_command_type, event->type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return INFO_VALUE(request, cl_int, event->status);
    case CL_EVENT_REFERENCE_COUNT: return INFO_VALUE(request, cl_uint, event->object.handles);
    default: return info_unknown(name);
    }
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void *value,
                               size_t *size_ret) {
    ENTER(event, OBJECT_EVENT);
    REQUIRE(event->is_profiled, CL_PROFILING_INFO_NOT_AVAILABLE,
            "the event is not from a queue with profiling enabled");
    REQUIRE(event->status == CL_COMPLETE, CL_PROFILING_INFO_NOT_AVAILABLE,
            "the command is not complete");
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:
    case CL_PROFILING_COMMAND_SUBMIT: return INFO_VALUE(request, cl_ulong, event->times.queued);
    case CL_PROFILING_COMMAND_START: return INFO_VALUE(request, cl_ulong, event->times.started);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE: return INFO_VALUE(request, cl_ulong, event->times.ended);
    default: return info_unknown(name);
    }
}
