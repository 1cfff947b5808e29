#pragma once

#include "core/destructors.h"
#include "core/object.h"

#include <pthread.h>

typedef void ContextNotify(const char *message, const void *details, size_t size, void *user_data);

/* Room for each property that we know, once, and the terminator. */
enum { MAX_CONTEXT_PROPERTIES = 5 };

struct _cl_context {
    Object object;
    ContextNotify *notify;
    void *notify_data;
    cl_context_properties properties[MAX_CONTEXT_PROPERTIES];
    size_t property_count;
    DestructorList destructors;
    const Device *accelerator; /* One of its devices that is one, or NULL. */
    pthread_mutex_t residence_lock;
    pthread_cond_t residence_freed;
    cl_uint device_count;
    Device *devices[]; /* Distinct. Sub-devices run the same code as their root. */
};

/* Repeated devices count once. NULL if memory is short. */
Context *context_create(Device *const *devices, cl_uint count);

bool context_has_device(const Context *context, const Device *device);
