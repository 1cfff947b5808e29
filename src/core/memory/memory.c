#include "core/memory/memory.h"

#include "core/context.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory/residence.h"
#include "core/memory/svm.h"
#include "core/numbers.h"
#include "core/threads/sync.h"

#include <stdlib.h>

enum { SMALL_OBJECT = 64 << 10 };

typedef struct Mapping {
    struct Mapping *next;
    const void *pointer;
    Box box;
    bool writes;
} Mapping;

static void memory_finalize(void *object) {
    Memory *memory = object;
    if (!memory->parent) residence_destroy(memory->residence); /* While its bytes are there. */
    destructors_run(&memory->destructors, memory);
    while (memory->mappings) memory_remove_mapping(memory, memory->mappings->pointer);
    storage_free(&memory->storage);
    object_release(memory->parent);
}

static Memory *create_empty(Context *context, cl_mem_object_type type, cl_mem_flags flags,
                            size_t size) {
    Memory *memory = object_create(sizeof *memory, OBJECT_MEMORY, context, memory_finalize);
    if (!memory) return NULL;
    memory->type = type;
    memory->flags = flags;
    memory->size = size;
    return memory;
}

Memory *memory_create(Context *context, cl_mem_object_type type, cl_mem_flags flags, size_t size,
                      void *host_pointer) {
    Memory *memory = create_empty(context, type, flags, size);
    if (!memory) return NULL;
    if (flags & CL_MEM_USE_HOST_PTR) {
        memory->data = host_pointer;
        memory->is_svm = svm_find(host_pointer, NULL).size != 0;
    } else if (flags & CL_MEM_ALLOC_HOST_PTR
                   ? storage_allocate_shared(&memory->storage, context, size, 0)
                   : storage_allocate(&memory->storage, size, 0)) {
        memory->data = memory->storage.data;
    }
    if (memory->data && (!context->accelerator || memory->is_svm || residence_create(memory)))
        return memory;
    object_release(memory);
    return NULL;
}

Memory *memory_create_view(Memory *parent, cl_mem_object_type type, cl_mem_flags flags,
                           size_t offset, size_t size) {
    Memory *memory = create_empty(parent->object.context, type, flags, size);
    if (!memory) return NULL;
    memory->parent = object_retain(parent);
    memory->offset = offset;
    memory->data = parent->data + offset;
    memory->residence = parent->residence;
    memory->is_svm = parent->is_svm;
    memory->has_device_address = parent->has_device_address;
    return memory;
}

bool memory_share(Memory *memory) {
    Storage shared;
    if (!storage_allocate_shared(&shared, memory->object.context, memory->size, 0)) return false;
    residence_destroy(memory->residence);
    storage_free(&memory->storage);
    memory->residence = NULL;
    memory->storage = shared;
    memory->data = shared.data;
    return true;
}

cl_int memory_initialize(Memory *memory, Transfer transfer) {
    Context *context = memory->object.context;
    Command copy = {.kind = COMMAND_COPY, .subjects = {NULL, memory}, .transfer = transfer};
    /* A small object goes to a GPU along with its first command, which spares a wait here. */
    bool stays =
        context->accelerator && memory->size <= SMALL_OBJECT && !memory->has_device_address;
    Stream stream = {stays ? device_at(HOST_SITE) : context->devices[0], RUNTIME_STREAM};
    const char *failure = command_run_on(context, NULL, stream, &copy);
    /* The GPU reads pinned memory only when its turn comes. */
    if (!failure) failure = stream_wait(stream);
    REQUIRE(!failure, CL_MEM_OBJECT_ALLOCATION_FAILURE, "%s", failure);
    return CL_SUCCESS;
}

static bool boxes_overlap(const Box *box, const Box *other) {
    for (int axis = 0; axis < 3; axis++) {
        if (!ranges_overlap(box->origin[axis], box->extent[axis], other->origin[axis],
                            other->extent[axis]))
            return false;
    }
    return true;
}

cl_int memory_add_mapping(Memory *memory, const void *pointer, const Box *box, bool writes) {
    Mapping *mapping = malloc(sizeof *mapping);
    REQUIRE_ALLOCATED(mapping);
    runtime_lock();
    const Mapping *clash = writes ? memory->mappings : NULL;
    while (clash && !(clash->writes && boxes_overlap(box, &clash->box))) clash = clash->next;
    if (!clash) {
        *mapping = (Mapping){memory->mappings, pointer, *box, writes};
        memory->mappings = mapping;
        memory->map_count++;
    }
    runtime_unlock();
    if (!clash) return CL_SUCCESS;
    free(mapping);
    return fail(CL_INVALID_OPERATION, "part of the region is mapped for writing already");
}

static Mapping **find_mapping(Memory *memory, const void *pointer) {
    Mapping **link = &memory->mappings;
    while (*link && (*link)->pointer != pointer) link = &(*link)->next;
    return link;
}

bool memory_find_mapping(Memory *memory, const void *pointer, Box *box, bool *writes) {
    runtime_lock();
    const Mapping *mapping = *find_mapping(memory, pointer);
    if (mapping) {
        *box = mapping->box;
        *writes = mapping->writes;
    }
    runtime_unlock();
    return mapping;
}

void memory_remove_mapping(Memory *memory, const void *pointer) {
    runtime_lock();
    Mapping **link = find_mapping(memory, pointer);
    Mapping *mapping = *link;
    if (mapping) {
        *link = mapping->next;
        memory->map_count--;
    }
    runtime_unlock();
    free(mapping);
}

unsigned image_type_dimensions(cl_mem_object_type type) {
    switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
    case CL_MEM_OBJECT_IMAGE1D_ARRAY: return 1;
    case CL_MEM_OBJECT_IMAGE2D:
    case CL_MEM_OBJECT_IMAGE2D_ARRAY: return 2;
    case CL_MEM_OBJECT_IMAGE3D: return 3;
    default: return 0;
    }
}

bool image_type_is_array(cl_mem_object_type type) {
    return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

bool image_type_has_slices(cl_mem_object_type type) {
    return image_type_is_array(type) || type == CL_MEM_OBJECT_IMAGE3D;
}

Place image_steps(cl_mem_object_type type, Place place) {
    if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) place.row_pitch = place.slice_pitch;
    return place;
}

Place image_place(const Memory *image, const size_t origin[3]) {
    const ImageLayout *layout = &image->image;
    Place place =
        image_steps(image->type, (Place){image->data, layout->row_pitch, layout->slice_pitch});
    place.address += origin[0] * layout->pixel_size + origin[1] * place.row_pitch +
                     origin[2] * place.slice_pitch;
    return place;
}

size_t image_slice_pitch(const Memory *image) {
    return image_type_has_slices(image->type) ? image->image.slice_pitch : 0;
}

ImageDescriptor image_descriptor(const Memory *image) {
    const ImageLayout *layout = &image->image;
    unsigned dimensions = image_type_dimensions(image->type);
    return (ImageDescriptor){
        .data = image->data,
        .row_pitch = layout->row_pitch,
        .slice_pitch = layout->slice_pitch,
        .width = (int)layout->extent[0],
        .height = dimensions >= 2 ? (int)layout->extent[1] : 1,
        .depth = dimensions == 3 ? (int)layout->extent[2] : 1,
        .layers = image_type_is_array(image->type) ? (int)layout->extent[dimensions] : 1,
        .channel_order = (int)layout->format.image_channel_order,
        .channel_type = (int)layout->format.image_channel_data_type,
    };
}
