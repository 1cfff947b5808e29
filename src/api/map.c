/* Mapping. A map hands out the object's own host bytes. If an accelerator may have the contents,
 * mapping reads the region into those bytes, and unmapping writes it back. */
#include "api/memory.h"
#include "api/transfer.h"
#include "core/memory/mappings.h"

#include <string.h>

/* One that is not needed has no slices, but still says where the region is. */
static Command read_in_place(cl_command_type type, Memory *memory, const Box *box, bool is_needed) {
    if (!memory->residence) return (Command){.type = type, .subjects = {memory}};
    unsigned char *start = memory->data + box->origin[0];
    Transfer transfer = memory_is_image(memory) ? image_transfer(memory, box->origin, box->extent,
                                                                 image_place(memory, box->origin))
                                                : linear_transfer(start, start, box->extent[0]);
    if (!is_needed) transfer.extent[2] = 0;
    return copy_command(type, memory, NULL, transfer);
}

static cl_int map(Queue *queue, Memory *memory, bool blocking, cl_map_flags flags,
                  const void *pointer, const Box *box, WAIT_PARAMETERS) {
    TRY(check_map_flags(flags));
    TRY(check_host_access(memory, flags));
    TRY(mappings_add(memory, pointer, box, flags & ~CL_MAP_READ));
    cl_command_type type = memory_is_image(memory) ? CL_COMMAND_MAP_IMAGE : CL_COMMAND_MAP_BUFFER;
    Command command = read_in_place(type, memory, box, flags != CL_MAP_WRITE_INVALIDATE_REGION);
    cl_int status = enqueue(queue, &command, blocking, WAIT_ARGUMENTS);
    if (status != CL_SUCCESS) mappings_remove(memory, pointer);
    return status;
}

static cl_int check_buffer_map(const Queue *queue, const Memory *buffer, size_t offset,
                               size_t size) {
    TRY(check_handle(queue, OBJECT_QUEUE));
    TRY(check_buffer_range(queue->object.context, buffer, offset, size));
    REQUIRE(size, CL_INVALID_VALUE, "the region is empty");
    return CL_SUCCESS;
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t size, WAIT_PARAMETERS,
                         cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, queue);
    cl_int status = check_buffer_map(queue, buffer, offset, size);
    if (status != CL_SUCCESS) return created(NULL, status, errcode_ret);
    void *pointer = buffer->data + offset;
    status = map(queue, buffer, blocking, flags, pointer, &(Box){{offset}, {size, 1, 1}},
                 WAIT_ARGUMENTS);
    return created(pointer, status, errcode_ret);
}

static cl_int check_image_map(const Queue *queue, const Memory *image, const size_t *origin,
                              const size_t *region, const size_t *row_pitch,
                              const size_t *slice_pitch) {
    TRY(check_handle(queue, OBJECT_QUEUE));
    TRY(check_image_box(queue->object.context, image, origin, region));
    REQUIRE(row_pitch && (slice_pitch || !image_slice_pitch(image)), CL_INVALID_VALUE,
            "the place for a pitch is NULL");
    return CL_SUCCESS;
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t *origin, const size_t *region, size_t *row_pitch,
                        size_t *slice_pitch, WAIT_PARAMETERS, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, queue);
    cl_int status = check_image_map(queue, image, origin, region, row_pitch, slice_pitch);
    if (status != CL_SUCCESS) return created(NULL, status, errcode_ret);
    *row_pitch = image->image.row_pitch;
    if (slice_pitch) *slice_pitch = image_slice_pitch(image);
    Box box;
    memcpy(box.origin, origin, sizeof box.origin);
    memcpy(box.extent, region, sizeof box.extent);
    void *pointer = image_place(image, origin).address;
    status = map(queue, image, blocking, flags, pointer, &box, WAIT_ARGUMENTS);
    return created(pointer, status, errcode_ret);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void *pointer,
                               WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    TRY(check_member(queue->object.context, memory, OBJECT_MEMORY));
    Box box;
    bool writes;
    REQUIRE(mappings_find(memory, pointer, &box, &writes), CL_INVALID_VALUE,
            "%p is not where the memory object is mapped", pointer);
    Command command = read_in_place(CL_COMMAND_UNMAP_MEM_OBJECT, memory, &box, writes);
    if (command.kind == COMMAND_COPY && writes) command = reversed_copy(command);
    TRY(enqueue(queue, &command, false, WAIT_ARGUMENTS));
    mappings_remove(memory, pointer);
    return CL_SUCCESS;
}
