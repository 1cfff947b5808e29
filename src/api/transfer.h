/* Building and checking the one command that all copies and fills are. */
#pragma once

#include "core/commands/command.h"

cl_int check_pattern(const void *pattern, size_t pattern_size, size_t start, size_t size);

/* Sets the pitches of a place that holds `extent`, where 0 asks for no gaps. Fails with `error` if
 * they are too small. */
cl_int read_pitches(Place *place, size_t row_pitch, size_t slice_pitch, const size_t extent[3],
                    cl_int error);

/* The same for `extent` in an image's coordinates, where the layers of a 1D array are rows. */
cl_int read_image_pitches(Place *place, cl_mem_object_type type, size_t row_pitch,
                          size_t slice_pitch, const size_t extent[3], cl_int error);

/* From a region of an image to another place. */
Transfer image_transfer(const Memory *image, const size_t *origin, const size_t *region,
                        Place other);

/* Goes by addresses, so it sees through sub-buffers, shared host memory and images on buffers. */
cl_int check_no_overlap(const Transfer *transfer);

/* Copies only read their source, but a Place serves either side. */
static inline unsigned char *as_address(const void *pointer) {
    return (unsigned char *)(uintptr_t)pointer;
}

static inline Command copy_command(cl_command_type type, Memory *source, Memory *target,
                                   Transfer transfer) {
    return (Command){
        .type = type, .kind = COMMAND_COPY, .subjects = {source, target}, .transfer = transfer};
}

static inline Command fill_command(cl_command_type type, Memory *memory, Transfer transfer,
                                   const void *pattern, size_t pattern_size) {
    return (Command){.type = type,
                     .kind = COMMAND_FILL,
                     .subjects = {NULL, memory},
                     .data = pattern,
                     .data_size = pattern_size,
                     .transfer = transfer};
}

static inline Transfer linear_transfer(const void *source, void *target, size_t size) {
    return (Transfer){{.address = as_address(source)}, {.address = target}, {size, 1, 1}};
}

static inline Transfer reversed(Transfer transfer) {
    Place source = transfer.source;
    transfer.source = transfer.target;
    transfer.target = source;
    return transfer;
}

static inline Command reversed_copy(Command copy) {
    return copy_command(copy.type, copy.subjects[1], copy.subjects[0], reversed(copy.transfer));
}
