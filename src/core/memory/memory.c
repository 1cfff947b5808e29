#include "core/memory/memory.h"

#include "core/context.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory/mappings.h"
#include "core/memory/residence.h"
#include "core/memory/svm.h"

enum { SMALL_OBJECT = 64 << 10 };

static void memory_finalize(void *object) {
    Memory *memory = object;
    if (!memory->parent) residence_destroy(memory->residence); /* While its bytes are there. */
    destructors_run(&memory->destructors, memory);
    mappings_clear(memory);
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
