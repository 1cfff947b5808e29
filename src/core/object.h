/* The header that every OpenCL object starts with. A handle is a pointer to its object. */
#pragma once

#include "abi/cl31.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct _cl_platform_id Platform;
typedef struct _cl_device_id Device;
typedef struct _cl_context Context;
typedef struct _cl_command_queue Queue;
typedef struct _cl_mem Memory;
typedef struct _cl_sampler Sampler;
typedef struct _cl_program Program;
typedef struct _cl_kernel Kernel;
typedef struct _cl_event Event;
typedef struct _cl_command_buffer_khr CommandBuffer;

/* The values are ones that stray memory is unlikely to hold. */
typedef enum ObjectType {
    OBJECT_PLATFORM = 0x50e4e100,
    OBJECT_DEVICE,
    OBJECT_CONTEXT,
    OBJECT_QUEUE,
    OBJECT_MEMORY,
    OBJECT_SAMPLER,
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_EVENT,
    OBJECT_COMMAND_BUFFER,
    OBJECT_DESTROYED,
} ObjectType;

typedef struct DispatchTable DispatchTable;
extern const DispatchTable dispatch_table;

typedef struct Object {
    const DispatchTable *dispatch; /* The ICD loader needs this first. */
    ObjectType type;
    atomic_uint handles;    /* The references that the application holds. */
    atomic_uint references; /* Those, and the runtime's own. */
    Context *context; /* Kept alive by the object. NULL for platforms, devices and contexts. */
    /* Frees what the object owns, but not the object. May be NULL. */
    void (*finalize)(void *object);
} Object;

/* A zeroed object of `size` bytes with one handle, or NULL if memory is short. */
void *object_create(size_t size, ObjectType type, Context *context, void (*finalize)(void *));

/* The runtime's references. Both accept NULL, and object_retain returns its argument. */
void *object_retain(void *object);
void object_release(void *object);

/* The application's references. Dropping fails if it holds none. */
void object_add_handle(void *object);
bool object_drop_handle(void *object);

static inline bool object_is(const void *handle, ObjectType type) {
    const Object *object = handle;
    return object && object->dispatch == &dispatch_table && object->type == type;
}
