#include "core/commands/queue.h"

#include "api/entry.h"
#include "api/info.h"
#include "api/properties.h"
#include "core/context.h"
#include "core/numbers.h"

static cl_int check_flags(cl_command_queue_properties flags) {
    const cl_command_queue_properties on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
    REQUIRE(!(flags & ~(SUPPORTED_QUEUE_FLAGS | on_device)), CL_INVALID_VALUE,
            "0x%lx holds unknown queue properties", flags);
    REQUIRE(!(flags & on_device), CL_INVALID_QUEUE_PROPERTIES, "device queues are not supported");
    return CL_SUCCESS;
}

static cl_int create(Context *context, Device *device, cl_command_queue_properties flags,
                     const cl_queue_properties *properties, Queue **result) {
    TRY(check_handle(context, OBJECT_CONTEXT));
    REQUIRE(context_has_device(context, device), CL_INVALID_DEVICE,
            "%p is not a device of the context", (void *)device);
    Property known[] = {{.name = CL_QUEUE_PROPERTIES, .value = flags}, {.name = CL_QUEUE_SIZE}};
    TRY(properties_read(properties, known, COUNT_OF(known), CL_INVALID_VALUE));
    TRY(check_flags(known[0].value));
    REQUIRE(!known[1].is_given, CL_INVALID_VALUE, "only a device queue has a size");
    Queue *queue = *result = queue_create(context, device, known[0].value);
    REQUIRE_ALLOCATED(queue);
    queue->property_count = properties_keep(queue->properties, properties);
    return CL_SUCCESS;
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties,
                                                    cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Queue *queue = NULL;
    cl_int status = create(context, device, 0, properties, &queue);
    return created(queue, status, errcode_ret);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties flags, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Queue *queue = NULL;
    cl_int status = create(context, device, flags, NULL, &queue);
    return created(queue, status, errcode_ret);
}

cl_int clRetainCommandQueue(cl_command_queue queue) {
    return retain_handle(__func__, queue, OBJECT_QUEUE);
}

cl_int clReleaseCommandQueue(cl_command_queue queue) {
    return release_handle(__func__, queue, OBJECT_QUEUE);
}

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t size,
                             void *value, size_t *size_ret) {
    ENTER(queue, OBJECT_QUEUE);
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_QUEUE_CONTEXT: return INFO_VALUE(request, cl_context, queue->object.context);
    case CL_QUEUE_DEVICE: return INFO_VALUE(request, cl_device_id, queue->device);
    case CL_QUEUE_REFERENCE_COUNT: return INFO_VALUE(request, cl_uint, queue->object.handles);
    case CL_QUEUE_PROPERTIES: return INFO_VALUE(request, cl_command_queue_properties, queue->flags);
    case CL_QUEUE_PROPERTIES_ARRAY:
        return INFO_ARRAY(request, queue->properties, queue->property_count);
    case CL_QUEUE_DEVICE_DEFAULT: return INFO_VALUE(request, cl_command_queue, NULL);
    case CL_QUEUE_SIZE: return fail(CL_INVALID_COMMAND_QUEUE, "only a device queue has a size");
    default: return info_unknown(name);
    }
}

cl_int clSetCommandQueueProperty(cl_command_queue queue, cl_command_queue_properties flags,
                                 cl_bool enable, cl_command_queue_properties *old_flags) {
    ENTER(queue, OBJECT_QUEUE);
    TRY(check_flags(flags));
    if (flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) TRY(queue_finish(queue));
    cl_command_queue_properties old =
        enable ? atomic_fetch_or(&queue->flags, flags) : atomic_fetch_and(&queue->flags, ~flags);
    if (old_flags) *old_flags = old;
    return CL_SUCCESS;
}

/* Every command starts as soon as it can. */
cl_int clFlush(cl_command_queue queue) {
    ENTER(queue, OBJECT_QUEUE);
    return CL_SUCCESS;
}

cl_int clFinish(cl_command_queue queue) {
    ENTER(queue, OBJECT_QUEUE);
    return queue_finish(queue);
}
