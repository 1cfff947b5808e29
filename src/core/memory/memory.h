/* Buffers, sub-buffers and images. All are bytes in host memory, of which an accelerator may have
 * a copy (see residence.h). Images are stored by rows. */
#pragma once

#include "abi/image.h"
#include "core/callbacks.h"
#include "core/commands/command.h"
#include "core/memory/storage.h"

/* An image in the API's coordinates, where an array's layers are its last axis. */
typedef struct ImageLayout {
    cl_image_format format;
    size_t pixel_size;
    size_t extent[3];
    size_t row_pitch, slice_pitch; /* The layers of a 1D array are slices of one row. */
} ImageLayout;

/* In bytes for a buffer and in pixels for an image. */
typedef struct Box {
    size_t origin[3], extent[3];
} Box;

/* The device address and its value, and the terminator. */
enum { MAX_MEMORY_PROPERTIES = 3 };

struct _cl_mem {
    Object object;
    cl_mem_object_type type;
    cl_mem_flags flags;
    cl_mem_properties properties[MAX_MEMORY_PROPERTIES];
    size_t property_count;
    unsigned char *data;
    size_t size;
    Storage storage;             /* Empty if the bytes are the application's or the parent's. */
    struct Residence *residence; /* The parent's, for a view. NULL if no device needs copies. */
    Memory *parent;
    size_t offset; /* In the parent. */
    bool is_svm;
    bool has_device_address;
    ImageLayout image;
    DestructorList destructors;
    struct Mapping *mappings; /* Under the lock. */
    atomic_uint map_count;
};

static inline bool memory_is_image(const Memory *memory) {
    return memory->type != CL_MEM_OBJECT_BUFFER;
}

/* These return NULL if memory is short. With CL_MEM_USE_HOST_PTR the bytes are at `host_pointer`,
 * and otherwise they are new and undefined. */
Memory *memory_create(Context *context, cl_mem_object_type type, cl_mem_flags flags, size_t size,
                      void *host_pointer);
Memory *memory_create_view(Memory *parent, cl_mem_object_type type, cl_mem_flags flags,
                           size_t offset, size_t size);

/* Gives a new object memory that all its devices reach, in place of copies. Fails if there is none.
 */
bool memory_share(Memory *memory);

/* Copies the first contents of a new object from the host. */
cl_int memory_initialize(Memory *memory, Transfer transfer);

/* Keeps track of mapped regions. Mapping fails if two that are written would overlap. */
cl_int memory_add_mapping(Memory *memory, const void *pointer, const Box *box, bool writes);
bool memory_find_mapping(Memory *memory, const void *pointer, Box *box, bool *writes);
void memory_remove_mapping(Memory *memory, const void *pointer);

/* Turns a place's pitches into the steps along the second and third of an image's axes. */
Place image_steps(cl_mem_object_type type, Place place);
Place image_place(const Memory *image, const size_t origin[3]);
/* As queries report it: 0 for an image without slices or layers. */
size_t image_slice_pitch(const Memory *image);
ImageDescriptor image_descriptor(const Memory *image);

/* The dimensions of an image type without its layers, or 0 for any other type. */
unsigned image_type_dimensions(cl_mem_object_type type);
bool image_type_is_array(cl_mem_object_type type);
bool image_type_has_slices(cl_mem_object_type type);
