#include "api/common.h"

cl_command_queue new_queue(cl_command_queue_properties flags) {
    cl_int status;
    cl_command_queue queue = clCreateCommandQueue(fixture.context, fixture.device, flags, &status);
    assert_cl(status);
    return queue;
}

cl_event new_user_event(void) {
    cl_int status;
    cl_event event = clCreateUserEvent(fixture.context, &status);
    assert_cl(status);
    return event;
}

cl_int status_of(cl_event event) {
    cl_int status;
    assert_cl(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

cl_int first_int(cl_mem buffer) {
    cl_int value;
    fixture_read(buffer, &value, sizeof value);
    return value;
}

cl_kernel new_increment(cl_mem buffer) {
    cl_kernel kernel = fixture_kernel(INCREMENT_SOURCE, NULL, "add");
    fixture_arguments(kernel, VALUE(buffer));
    return kernel;
}

cl_int enqueue_items(cl_command_queue queue, cl_kernel kernel, size_t count, cl_event after,
                     cl_event *event) {
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, after != NULL,
                                  after ? &after : NULL, event);
}
