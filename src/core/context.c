#include "core/context.h"

#include "core/device.h"

static void context_finalize(void *object) {
    Context *context = object;
    destructors_run(&context->destructors, context);
    for (cl_uint i = 0; i < context->device_count; i++) object_release(context->devices[i]);
}

Context *context_create(Device *const *devices, cl_uint count) {
    size_t size = sizeof(Context) + count * sizeof(Device *);
    Context *context = object_create(size, OBJECT_CONTEXT, NULL, context_finalize);
    if (!context) return NULL;
    pthread_mutex_init(&context->residence_lock, NULL);
    pthread_cond_init(&context->residence_freed, NULL);
    for (cl_uint i = 0; i < count; i++) {
        if (devices[i]->accelerator) context->accelerator = devices[i];
        if (!context_has_device(context, devices[i]))
            context->devices[context->device_count++] = object_retain(devices[i]);
    }
    return context;
}

bool context_has_device(const Context *context, const Device *device) {
    for (cl_uint i = 0; i < context->device_count; i++)
        if (context->devices[i] == device) return true;
    return false;
}
