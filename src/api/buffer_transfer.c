/* Reading, writing, copying and filling buffers. */
#include "api/memory.h"
#include "api/transfer.h"
#include "core/numbers.h"

#include <string.h>

static cl_int check_host_transfer(const Memory *buffer, const void *host, cl_map_flags access) {
    REQUIRE(host, CL_INVALID_VALUE, "the host pointer is NULL");
    return check_host_access(buffer, access);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t size, void *host, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    TRY(check_buffer_range(queue->object.context, buffer, offset, size));
    TRY(check_host_transfer(buffer, host, CL_MAP_READ));
    Command command = copy_command(CL_COMMAND_READ_BUFFER, buffer, NULL,
                                   linear_transfer(buffer->data + offset, host, size));
    return enqueue(queue, &command, blocking, WAIT_ARGUMENTS);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t size, const void *host, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    TRY(check_buffer_range(queue->object.context, buffer, offset, size));
    TRY(check_host_transfer(buffer, host, CL_MAP_WRITE));
    Command command = copy_command(CL_COMMAND_WRITE_BUFFER, NULL, buffer,
                                   linear_transfer(host, buffer->data + offset, size));
    return enqueue(queue, &command, blocking, WAIT_ARGUMENTS);
}

cl_int describe_copy_buffer(Command *command, const Queue *queue, Memory *source, Memory *target,
                            size_t source_offset, size_t target_offset, size_t size) {
    TRY(check_buffer_range(queue->object.context, source, source_offset, size));
    TRY(check_buffer_range(queue->object.context, target, target_offset, size));
    Transfer transfer =
        linear_transfer(source->data + source_offset, target->data + target_offset, size);
    TRY(check_no_overlap(&transfer));
    *command = copy_command(CL_COMMAND_COPY_BUFFER, source, target, transfer);
    return CL_SUCCESS;
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target,
                           size_t source_offset, size_t target_offset, size_t size,
                           WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_copy_buffer(&command, queue, source, target, source_offset, target_offset, size));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

cl_int describe_fill_buffer(Command *command, const Queue *queue, Memory *buffer,
                            const void *pattern, size_t pattern_size, size_t offset, size_t size) {
    TRY(check_buffer_range(queue->object.context, buffer, offset, size));
    TRY(check_pattern(pattern, pattern_size, offset, size));
    *command =
        fill_command(CL_COMMAND_FILL_BUFFER, buffer,
                     linear_transfer(NULL, buffer->data + offset, size), pattern, pattern_size);
    return CL_SUCCESS;
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_fill_buffer(&command, queue, buffer, pattern, pattern_size, offset, size));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

static uint64_t rectangle_offset(const Place *place, size_t column, size_t row, size_t slice) {
    return saturating_add(saturating_add(column, saturating_multiply(row, place->row_pitch)),
                          saturating_multiply(slice, place->slice_pitch));
}

/* Finds a rectangle in the `size` bytes at `base`. */
static cl_int locate(Place *place, const void *base, size_t size, Rectangle rectangle,
                     const size_t *region) {
    const size_t *origin = rectangle.origin;
    REQUIRE(origin && region, CL_INVALID_VALUE, "an origin or the region is NULL");
    REQUIRE(volume(region), CL_INVALID_VALUE, "the region is empty");
    TRY(read_pitches(place, rectangle.row_pitch, rectangle.slice_pitch, region, CL_INVALID_VALUE));
    REQUIRE(!rectangle.slice_pitch || place->slice_pitch % place->row_pitch == 0, CL_INVALID_VALUE,
            "the slice pitch is no multiple of the row pitch");
    uint64_t start = rectangle_offset(place, origin[0], origin[1], origin[2]);
    uint64_t length = rectangle_offset(place, region[0], region[1] - 1, region[2] - 1);
    REQUIRE(range_fits(start, length, size), CL_INVALID_VALUE,
            "the rectangle's %lu bytes at offset %lu do not fit in %zu", length, start, size);
    place->address = as_address(base) + start;
    return CL_SUCCESS;
}

static cl_int enqueue_host_rectangle(Queue *queue, cl_command_type type, Memory *buffer,
                                     bool blocking, Rectangle in_buffer, Rectangle in_host,
                                     const size_t *region, const void *host, WAIT_PARAMETERS) {
    bool reads = type == CL_COMMAND_READ_BUFFER_RECT;
    Transfer transfer;
    TRY(check_buffer(queue->object.context, buffer));
    TRY(check_host_transfer(buffer, host, reads ? CL_MAP_READ : CL_MAP_WRITE));
    TRY(locate(&transfer.source, buffer->data, buffer->size, in_buffer, region));
    TRY(locate(&transfer.target, host, PTRDIFF_MAX, in_host, region));
    memcpy(transfer.extent, region, sizeof transfer.extent);
    Command command = copy_command(type, buffer, NULL, transfer);
    if (!reads) command = reversed_copy(command);
    return enqueue(queue, &command, blocking, WAIT_ARGUMENTS);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t *buffer_origin, const size_t *host_origin,
                               const size_t *region, size_t buffer_row_pitch,
                               size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void *host, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    return enqueue_host_rectangle(queue, CL_COMMAND_READ_BUFFER_RECT, buffer, blocking,
                                  (Rectangle){buffer_origin, buffer_row_pitch, buffer_slice_pitch},
                                  (Rectangle){host_origin, host_row_pitch, host_slice_pitch},
                                  region, host, WAIT_ARGUMENTS);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t *buffer_origin, const size_t *host_origin,
                                const size_t *region, size_t buffer_row_pitch,
                                size_t buffer_slice_pitch, size_t host_row_pitch,
                                size_t host_slice_pitch, const void *host, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    return enqueue_host_rectangle(queue, CL_COMMAND_WRITE_BUFFER_RECT, buffer, blocking,
                                  (Rectangle){buffer_origin, buffer_row_pitch, buffer_slice_pitch},
                                  (Rectangle){host_origin, host_row_pitch, host_slice_pitch},
                                  region, host, WAIT_ARGUMENTS);
}

cl_int describe_copy_rectangle(Command *command, const Queue *queue, Memory *source, Memory *target,
                               Rectangle from, Rectangle to, const size_t *region) {
    Transfer transfer;
    TRY(check_buffer(queue->object.context, source));
    TRY(check_buffer(queue->object.context, target));
    TRY(locate(&transfer.source, source->data, source->size, from, region));
    TRY(locate(&transfer.target, target->data, target->size, to, region));
    memcpy(transfer.extent, region, sizeof transfer.extent);
    REQUIRE(source != target || (transfer.source.row_pitch == transfer.target.row_pitch &&
                                 transfer.source.slice_pitch == transfer.target.slice_pitch),
            CL_INVALID_VALUE, "a copy within one buffer needs the same pitches on both sides");
    TRY(check_no_overlap(&transfer));
    *command = copy_command(CL_COMMAND_COPY_BUFFER_RECT, source, target, transfer);
    return CL_SUCCESS;
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target,
                               const size_t *source_origin, const size_t *target_origin,
                               const size_t *region, size_t source_row_pitch,
                               size_t source_slice_pitch, size_t target_row_pitch,
                               size_t target_slice_pitch, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_copy_rectangle(&command, queue, source, target,
                                (Rectangle){source_origin, source_row_pitch, source_slice_pitch},
                                (Rectangle){target_origin, target_row_pitch, target_slice_pitch},
                                region));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}
