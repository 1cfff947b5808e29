/* Buffers, sub-buffers and images. All are bytes in host memory, of which an accelerator may have
 * a copy (see residence.h). */
#pragma once

#include "core/commands/command.h"
#include "core/destructors.h"
#include "core/memory/storage.h"

/* An image in the API's coordinates, where an array's layers are its last axis. */
typedef struct ImageLayout {
    cl_image_format format;
    size_t pixel_size;
    size_t extent[3];
    size_t row_pitch, slice_pitch; /* The layers of a 1D array are slices of one row. */
} ImageLayout;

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

/* Gives a new object memory that all its devices reach, in place of copies. Fails if there
 * is none. */
bool memory_share(Memory *memory);

/* Copies the first contents of a new object from the host. */
cl_int memory_initialize(Memory *memory, Transfer transfer);
