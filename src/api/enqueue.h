/* What the clEnqueue calls share.
 *
 * A `describe_` function checks a call's own parameters against a queue and fills in a Command. It
 * serves the call that enqueues and the one that records into a command buffer alike. */
#pragma once

#include "api/entry.h"
#include "core/commands/queue.h"

/* The three parameters that end every such call. */
#define WAIT_PARAMETERS cl_uint wait_count, const cl_event *wait_list, cl_event *event
#define WAIT_ARGUMENTS wait_count, wait_list, event

cl_int enqueue(Queue *queue, const Command *command, bool blocking, WAIT_PARAMETERS);

/* A command that does nothing but keep its place, and `subject` alive. That may be NULL. */
cl_int enqueue_nothing(Queue *queue, cl_command_type type, void *subject, bool blocking,
                       WAIT_PARAMETERS);

/* As clWaitForEvents takes them: at least one, and all in one context. */
cl_int check_events(cl_uint count, Event *const *events);

cl_int describe_copy_buffer(Command *command, const Queue *queue, Memory *source, Memory *target,
                            size_t source_offset, size_t target_offset, size_t size);

/* One side of a rectangular transfer. Pitches of 0 mean no gaps. */
typedef struct Rectangle {
    const size_t *origin;
    size_t row_pitch, slice_pitch;
} Rectangle;

cl_int describe_copy_rectangle(Command *command, const Queue *queue, Memory *source, Memory *target,
                               Rectangle from, Rectangle to, const size_t *region);
cl_int describe_fill_buffer(Command *command, const Queue *queue, Memory *buffer,
                            const void *pattern, size_t pattern_size, size_t offset, size_t size);

cl_int describe_copy_image(Command *command, const Queue *queue, Memory *source, Memory *target,
                           const size_t *source_origin, const size_t *target_origin,
                           const size_t *region);
cl_int describe_image_to_buffer(Command *command, const Queue *queue, Memory *image, Memory *buffer,
                                const size_t *origin, const size_t *region, size_t offset);
cl_int describe_buffer_to_image(Command *command, const Queue *queue, Memory *buffer, Memory *image,
                                size_t offset, const size_t *origin, const size_t *region);
/* The command borrows `pixel`, which has room for MAX_PIXEL_SIZE bytes. */
cl_int describe_fill_image(Command *command, const Queue *queue, Memory *image, const void *color,
                           const size_t *origin, const size_t *region, unsigned char *pixel);

cl_int describe_svm_copy(Command *command, const Queue *queue, void *target, const void *source,
                         size_t size);
cl_int describe_svm_fill(Command *command, const Queue *queue, void *target, const void *pattern,
                         size_t pattern_size, size_t size);

cl_int describe_launch(Command *command, const Queue *queue, Kernel *kernel, cl_uint dimensions,
                       const size_t *offset, const size_t *global, const size_t *local);
