#include "api/command_buffer.h"

#include "api/enqueue.h"
#include "api/info.h"
#include "api/properties.h"
#include "core/commands/command_buffer.h"
#include "core/memory/image_format.h"

#define ENTER_AS(name, buffer) \
    ERROR_SCOPE(name, buffer); \
    TRY(check_handle(buffer, OBJECT_COMMAND_BUFFER))

static cl_int create_checked(cl_uint count, Queue *const *queues,
                             const cl_command_buffer_properties_khr *properties,
                             CommandBuffer **result) {
    REQUIRE(count == 1 && queues, CL_INVALID_VALUE, "a command buffer takes exactly one queue");
    TRY(check_handle(queues[0], OBJECT_QUEUE));
    Property flags = {.name = CL_COMMAND_BUFFER_FLAGS_KHR};
    TRY(properties_read(properties, &flags, 1, CL_INVALID_VALUE));
    REQUIRE(!flags.value, CL_INVALID_VALUE, "0x%lx holds unknown command buffer flags",
            flags.value);
    CommandBuffer *buffer = *result = command_buffer_create(queues[0]);
    REQUIRE_ALLOCATED(buffer);
    buffer->property_count = properties_keep(buffer->properties, properties);
    return CL_SUCCESS;
}

static CommandBuffer *create(cl_uint count, Queue *const *queues,
                             const cl_command_buffer_properties_khr *properties,
                             cl_int *errcode_ret) {
    ERROR_SCOPE("clCreateCommandBufferKHR", count && queues ? queues[0] : NULL);
    CommandBuffer *buffer = NULL;
    cl_int status = create_checked(count, queues, properties, &buffer);
    return created(buffer, status, errcode_ret);
}

static cl_int retain(CommandBuffer *buffer) {
    return retain_handle("clRetainCommandBufferKHR", buffer, OBJECT_COMMAND_BUFFER);
}

static cl_int release(CommandBuffer *buffer) {
    return release_handle("clReleaseCommandBufferKHR", buffer, OBJECT_COMMAND_BUFFER);
}

static cl_int finalize(CommandBuffer *buffer) {
    ENTER_AS("clFinalizeCommandBufferKHR", buffer);
    REQUIRE(!atomic_exchange(&buffer->finalized, true), CL_INVALID_OPERATION,
            "the command buffer is finalized already");
    return CL_SUCCESS;
}

static cl_int replay(cl_uint count, Queue *const *queues, CommandBuffer *buffer, WAIT_PARAMETERS) {
    ENTER_AS("clEnqueueCommandBufferKHR", buffer);
    REQUIRE(buffer->finalized, CL_INVALID_OPERATION, "the command buffer is not finalized");
    REQUIRE(count == (queues != NULL), CL_INVALID_VALUE, "it takes one queue, or none for its own");
    Queue *queue = queues ? queues[0] : buffer->queue;
    TRY(check_member(buffer->object.context, queue, OBJECT_QUEUE));
    REQUIRE(queue->device == buffer->queue->device, CL_INVALID_DEVICE,
            "the command buffer was recorded for another device");
    Command command = {.type = CL_COMMAND_COMMAND_BUFFER_KHR,
                       .kind = COMMAND_REPLAY,
                       .subjects = {buffer},
                       .replayed = buffer};
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

static cl_int get_info(CommandBuffer *buffer, cl_command_buffer_info_khr name, size_t size,
                       void *value, size_t *size_ret) {
    ENTER_AS("clGetCommandBufferInfoKHR", buffer);
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_COMMAND_BUFFER_QUEUES_KHR: return INFO_VALUE(request, cl_command_queue, buffer->queue);
    case CL_COMMAND_BUFFER_NUM_QUEUES_KHR: return INFO_VALUE(request, cl_uint, 1);
    case CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR:
        return INFO_VALUE(request, cl_uint, buffer->object.handles);
    case CL_COMMAND_BUFFER_CONTEXT_KHR:
        return INFO_VALUE(request, cl_context, buffer->object.context);
    case CL_COMMAND_BUFFER_STATE_KHR:
        return INFO_VALUE(request, cl_command_buffer_state_khr,
                          buffer->finalized ? CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR
                                            : CL_COMMAND_BUFFER_STATE_RECORDING_KHR);
    case CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR:
        return INFO_ARRAY(request, buffer->properties, buffer->property_count);
    default: return info_unknown(name);
    }
}

/* Every recording call starts and ends with the same parameters. */
#define TARGET_PARAMETERS \
    CommandBuffer *buffer, const Queue *queue, const cl_command_properties_khr *properties
#define SYNC_PARAMETERS                                                                    \
    cl_uint wait_count, const cl_sync_point_khr *wait_list, cl_sync_point_khr *sync_point, \
        const cl_mutable_command_khr *mutable_handle

static cl_int check_recording(TARGET_PARAMETERS, cl_uint wait_count,
                              const cl_sync_point_khr *wait_list,
                              const cl_mutable_command_khr *mutable_handle) {
    REQUIRE(!queue, CL_INVALID_COMMAND_QUEUE, "a recorded command cannot name a queue");
    REQUIRE(!buffer->finalized, CL_INVALID_OPERATION, "the command buffer is finalized");
    TRY(properties_read(properties, NULL, 0, CL_INVALID_VALUE));
    REQUIRE(!mutable_handle, CL_INVALID_VALUE, "mutable commands are not supported");
    REQUIRE(!wait_count == !wait_list, CL_INVALID_SYNC_POINT_WAIT_LIST_KHR,
            "the list of sync points and its length disagree");
    for (cl_uint i = 0; i < wait_count; i++) {
        REQUIRE(wait_list[i] && wait_list[i] <= buffer->command_count,
                CL_INVALID_SYNC_POINT_WAIT_LIST_KHR, "%u is no sync point of the command buffer",
                wait_list[i]);
    }
    return CL_SUCCESS;
}

static cl_int record(CommandBuffer *buffer, const Command *command, cl_sync_point_khr *sync_point) {
    cl_sync_point_khr point = command_buffer_record(buffer, command);
    REQUIRE_ALLOCATED(point);
    if (sync_point) *sync_point = point;
    return CL_SUCCESS;
}

/* The body of a recording call, given the `describe_` function and its own arguments. */
#define RECORD(name, describe, ...)                                                         \
    ENTER_AS(name, buffer);                                                                 \
    TRY(check_recording(buffer, queue, properties, wait_count, wait_list, mutable_handle)); \
    Command command;                                                                        \
    TRY(describe(&command, buffer->queue, __VA_ARGS__));                                    \
    return record(buffer, &command, sync_point)

static cl_int barrier(TARGET_PARAMETERS, SYNC_PARAMETERS) {
    ENTER_AS("clCommandBarrierWithWaitListKHR", buffer);
    TRY(check_recording(buffer, queue, properties, wait_count, wait_list, mutable_handle));
    return record(buffer, &(Command){.type = CL_COMMAND_BARRIER}, sync_point);
}

static cl_int copy_buffer(TARGET_PARAMETERS, Memory *source, Memory *target, size_t source_offset,
                          size_t target_offset, size_t size, SYNC_PARAMETERS) {
    RECORD("clCommandCopyBufferKHR", describe_copy_buffer, source, target, source_offset,
           target_offset, size);
}

static cl_int copy_rectangle(TARGET_PARAMETERS, Memory *source, Memory *target,
                             const size_t *source_origin, const size_t *target_origin,
                             const size_t *region, size_t source_row_pitch,
                             size_t source_slice_pitch, size_t target_row_pitch,
                             size_t target_slice_pitch, SYNC_PARAMETERS) {
    Rectangle from = {source_origin, source_row_pitch, source_slice_pitch};
    Rectangle to = {target_origin, target_row_pitch, target_slice_pitch};
    RECORD("clCommandCopyBufferRectKHR", describe_copy_rectangle, source, target, from, to, region);
}

static cl_int fill_buffer(TARGET_PARAMETERS, Memory *target, const void *pattern,
                          size_t pattern_size, size_t offset, size_t size, SYNC_PARAMETERS) {
    RECORD("clCommandFillBufferKHR", describe_fill_buffer, target, pattern, pattern_size, offset,
           size);
}

static cl_int copy_image(TARGET_PARAMETERS, Memory *source, Memory *target,
                         const size_t *source_origin, const size_t *target_origin,
                         const size_t *region, SYNC_PARAMETERS) {
    RECORD("clCommandCopyImageKHR", describe_copy_image, source, target, source_origin,
           target_origin, region);
}

static cl_int image_to_buffer(TARGET_PARAMETERS, Memory *source, Memory *target,
                              const size_t *origin, const size_t *region, size_t offset,
                              SYNC_PARAMETERS) {
    RECORD("clCommandCopyImageToBufferKHR", describe_image_to_buffer, source, target, origin,
           region, offset);
}

static cl_int buffer_to_image(TARGET_PARAMETERS, Memory *source, Memory *target, size_t offset,
                              const size_t *origin, const size_t *region, SYNC_PARAMETERS) {
    RECORD("clCommandCopyBufferToImageKHR", describe_buffer_to_image, source, target, offset,
           origin, region);
}

static cl_int fill_image(TARGET_PARAMETERS, Memory *image, const void *color, const size_t *origin,
                         const size_t *region, SYNC_PARAMETERS) {
    unsigned char pixel[MAX_PIXEL_SIZE];
    RECORD("clCommandFillImageKHR", describe_fill_image, image, color, origin, region, pixel);
}

static cl_int copy_svm(TARGET_PARAMETERS, void *target, const void *source, size_t size,
                       SYNC_PARAMETERS) {
    RECORD("clCommandSVMMemcpyKHR", describe_svm_copy, target, source, size);
}

static cl_int fill_svm(TARGET_PARAMETERS, void *target, const void *pattern, size_t pattern_size,
                       size_t size, SYNC_PARAMETERS) {
    RECORD("clCommandSVMMemFillKHR", describe_svm_fill, target, pattern, pattern_size, size);
}

static cl_int launch(TARGET_PARAMETERS, Kernel *kernel, cl_uint dimensions, const size_t *offset,
                     const size_t *global, const size_t *local, SYNC_PARAMETERS) {
    RECORD("clCommandNDRangeKernelKHR", describe_launch, kernel, dimensions, offset, global, local);
}

const ExtensionFunction command_buffer_functions[] = {
    EXTENSION_FUNCTION("clCreateCommandBufferKHR", create),
    EXTENSION_FUNCTION("clRetainCommandBufferKHR", retain),
    EXTENSION_FUNCTION("clReleaseCommandBufferKHR", release),
    EXTENSION_FUNCTION("clFinalizeCommandBufferKHR", finalize),
    EXTENSION_FUNCTION("clEnqueueCommandBufferKHR", replay),
    EXTENSION_FUNCTION("clGetCommandBufferInfoKHR", get_info),
    EXTENSION_FUNCTION("clCommandBarrierWithWaitListKHR", barrier),
    EXTENSION_FUNCTION("clCommandCopyBufferKHR", copy_buffer),
    EXTENSION_FUNCTION("clCommandCopyBufferRectKHR", copy_rectangle),
    EXTENSION_FUNCTION("clCommandFillBufferKHR", fill_buffer),
    EXTENSION_FUNCTION("clCommandCopyImageKHR", copy_image),
    EXTENSION_FUNCTION("clCommandCopyImageToBufferKHR", image_to_buffer),
    EXTENSION_FUNCTION("clCommandCopyBufferToImageKHR", buffer_to_image),
    EXTENSION_FUNCTION("clCommandFillImageKHR", fill_image),
    EXTENSION_FUNCTION("clCommandSVMMemcpyKHR", copy_svm),
    EXTENSION_FUNCTION("clCommandSVMMemFillKHR", fill_svm),
    EXTENSION_FUNCTION("clCommandNDRangeKernelKHR", launch),
    {0},
};
