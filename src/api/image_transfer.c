/* Reading, writing, copying and filling images. */
#include "api/memory.h"
#include "api/transfer.h"
#include "core/memory/image_format.h"

#include <string.h>

static cl_int enqueue_host_transfer(Queue *queue, cl_command_type type, Memory *image,
                                    bool blocking, const size_t *origin, const size_t *region,
                                    Place host, WAIT_PARAMETERS) {
    bool reads = type == CL_COMMAND_READ_IMAGE;
    TRY(check_image_box(queue->object.context, image, origin, region));
    REQUIRE(host.address, CL_INVALID_VALUE, "the host pointer is NULL");
    REQUIRE(!host.slice_pitch || image_type_has_slices(image->type), CL_INVALID_VALUE,
            "a slice pitch is given for an image without slices");
    TRY(check_host_access(image, reads ? CL_MAP_READ : CL_MAP_WRITE));
    Transfer transfer = image_transfer(image, origin, region, host);
    TRY(read_image_pitches(&host, image->type, host.row_pitch, host.slice_pitch, transfer.extent,
                           CL_INVALID_VALUE));
    transfer.target = image_steps(image->type, host);
    Command command = copy_command(type, image, NULL, transfer);
    if (!reads) command = reversed_copy(command);
    return enqueue(queue, &command, blocking, WAIT_ARGUMENTS);
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t *origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, void *host, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    return enqueue_host_transfer(queue, CL_COMMAND_READ_IMAGE, image, blocking, origin, region,
                                 (Place){host, row_pitch, slice_pitch}, WAIT_ARGUMENTS);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t *origin, const size_t *region, size_t row_pitch,
                           size_t slice_pitch, const void *host, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    return enqueue_host_transfer(queue, CL_COMMAND_WRITE_IMAGE, image, blocking, origin, region,
                                 (Place){as_address(host), row_pitch, slice_pitch}, WAIT_ARGUMENTS);
}

cl_int describe_copy_image(Command *command, const Queue *queue, Memory *source, Memory *target,
                           const size_t *source_origin, const size_t *target_origin,
                           const size_t *region) {
    const Context *context = queue->object.context;
    TRY(check_image(context, source));
    TRY(check_image(context, target));
    REQUIRE(memcmp(&source->image.format, &target->image.format, sizeof(cl_image_format)) == 0,
            CL_IMAGE_FORMAT_MISMATCH, "the images have different formats");
    TRY(check_image_box(context, source, source_origin, region));
    TRY(check_image_box(context, target, target_origin, region));
    Transfer transfer =
        image_transfer(source, source_origin, region, image_place(target, target_origin));
    TRY(check_no_overlap(&transfer));
    *command = copy_command(CL_COMMAND_COPY_IMAGE, source, target, transfer);
    return CL_SUCCESS;
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem target,
                          const size_t *source_origin, const size_t *target_origin,
                          const size_t *region, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_copy_image(&command, queue, source, target, source_origin, target_origin, region));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

cl_int describe_image_to_buffer(Command *command, const Queue *queue, Memory *image, Memory *buffer,
                                const size_t *origin, const size_t *region, size_t offset) {
    const Context *context = queue->object.context;
    TRY(check_buffer(context, buffer));
    TRY(check_image_box(context, image, origin, region));
    REQUIRE(image->type != CL_MEM_OBJECT_IMAGE1D_BUFFER || image->parent != buffer,
            CL_INVALID_MEM_OBJECT, "the image is made on the same buffer");
    size_t row_size = region[0] * image->image.pixel_size;
    TRY(check_buffer_range(context, buffer, offset, row_size * region[1] * region[2]));
    Transfer transfer = image_transfer(
        image, origin, region, (Place){buffer->data + offset, row_size, row_size * region[1]});
    TRY(check_no_overlap(&transfer));
    *command = copy_command(CL_COMMAND_COPY_IMAGE_TO_BUFFER, image, buffer, transfer);
    return CL_SUCCESS;
}

cl_int describe_buffer_to_image(Command *command, const Queue *queue, Memory *buffer, Memory *image,
                                size_t offset, const size_t *origin, const size_t *region) {
    TRY(describe_image_to_buffer(command, queue, image, buffer, origin, region, offset));
    command->type = CL_COMMAND_COPY_BUFFER_TO_IMAGE;
    *command = reversed_copy(*command);
    return CL_SUCCESS;
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                  const size_t *origin, const size_t *region, size_t offset,
                                  WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_image_to_buffer(&command, queue, image, buffer, origin, region, offset));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                  size_t offset, const size_t *origin, const size_t *region,
                                  WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_buffer_to_image(&command, queue, buffer, image, offset, origin, region));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

cl_int describe_fill_image(Command *command, const Queue *queue, Memory *image, const void *color,
                           const size_t *origin, const size_t *region, unsigned char *pixel) {
    TRY(check_image_box(queue->object.context, image, origin, region));
    REQUIRE(color, CL_INVALID_VALUE, "the colour is NULL");
    image_format_pack(image->image.format, color, pixel);
    *command = fill_command(CL_COMMAND_FILL_IMAGE, image,
                            reversed(image_transfer(image, origin, region, (Place){0})), pixel,
                            image->image.pixel_size);
    return CL_SUCCESS;
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void *color,
                          const size_t *origin, const size_t *region, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    unsigned char pixel[MAX_PIXEL_SIZE];
    TRY(describe_fill_image(&command, queue, image, color, origin, region, pixel));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}
