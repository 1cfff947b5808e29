/* The tree of loader, platforms and devices. Each object asks for its children and its properties
 * when they are first wanted, under its own lock, and keeps them until the tree is closed. */
#include "query/internal.h"

#include <CL/cl_ext.h>
#include <stdlib.h>

/* `handle` is a platform under the loader, and a device under a platform. */
static SqObject *object_new(SqObject *parent, void *handle) {
    SqObject *object = calloc(1, sizeof *object);
    if (!object) return NULL;
    pthread_mutex_init(&object->lock, NULL);
    if (!parent) return object;
    object->parent = parent;
    object->scope = parent->scope + 1;
    object->platform = parent->platform ? parent->platform : handle;
    object->device = parent->platform ? handle : NULL;
    return object;
}

static void answer_free(Answer *answer) {
    if (!answer) return;
    free(answer->bytes);
    free(answer->items);
    free(answer->names);
    free(answer);
}

static void object_free(SqObject *object);

static void free_children(SqObject *object) {
    while (object->child_count) object_free(object->children[--object->child_count]);
    free(object->children);
    object->children = NULL;
}

static void object_free(SqObject *object) {
    free_children(object);
    for (size_t i = 0; i < PROPERTY_COUNT; i++) answer_free(object->answers[i]);
    pthread_mutex_destroy(&object->lock);
    free(object);
}

cl_int sq_open(SqObject **loader) {
    SqObject *object = object_new(NULL, NULL);
    if (!object) return CL_OUT_OF_HOST_MEMORY;
    *loader = object;
    return CL_SUCCESS;
}

void sq_close(SqObject *object) {
    while (object) {
        SqObject *parent = object->parent;
        object_free(object);
        object = parent;
    }
}

cl_int sq_open_device(cl_device_id id, SqObject **device) {
    cl_platform_id platform = NULL;
    cl_int status = clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    if (status != CL_SUCCESS) return status;
    if (!platform) return SQ_MALFORMED_ANSWER;

    void *handles[] = {NULL, platform, id};
    SqObject *last = NULL;
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        SqObject *next = object_new(last, handles[i]);
        if (!next) {
            sq_close(last);
            return CL_OUT_OF_HOST_MEMORY;
        }
        last = next;
    }
    *device = last;
    return CL_SUCCESS;
}

cl_platform_id sq_platform_id(const SqObject *object) { return object->platform; }

cl_device_id sq_device_id(const SqObject *object) { return object->device; }

static cl_int ask_handles(const SqObject *parent, cl_device_type type, cl_uint room, void *handles,
                          cl_uint *count) {
    return parent->platform ? clGetDeviceIDs(parent->platform, type, room, handles, count)
                            : clGetPlatformIDs(room, handles, count);
}

/* ocl-icd lists a platform once for each way that its driver is named, and a driver may list a
 * custom device among all of them too. */
static bool has_child(const SqObject *parent, const void *handle) {
    for (size_t i = 0; i < parent->child_count; i++) {
        const SqObject *child = parent->children[i];
        if (handle == (child->device ? (void *)child->device : child->platform)) return true;
    }
    return false;
}

static cl_int adopt(SqObject *parent, void *const *handles, size_t count) {
    SqObject **children =
        reallocarray(parent->children, parent->child_count + count, sizeof *children);
    if (!children) return CL_OUT_OF_HOST_MEMORY;
    parent->children = children;
    for (size_t i = 0; i < count; i++) {
        if (!handles[i] || has_child(parent, handles[i])) continue;
        SqObject *child = object_new(parent, handles[i]);
        if (!child) return CL_OUT_OF_HOST_MEMORY;
        children[parent->child_count++] = child;
    }
    return CL_SUCCESS;
}

static cl_int add_children(SqObject *parent, cl_device_type type) {
    cl_uint count = 0;
    cl_int status = ask_handles(parent, type, 0, NULL, &count);
    if (status == CL_DEVICE_NOT_FOUND || status == CL_PLATFORM_NOT_FOUND_KHR) return CL_SUCCESS;
    if (status != CL_SUCCESS || count == 0) return status;

    void **handles = calloc(count, sizeof *handles);
    status = handles ? ask_handles(parent, type, count, handles, NULL) : CL_OUT_OF_HOST_MEMORY;
    if (status == CL_SUCCESS) status = adopt(parent, handles, count);
    free(handles);
    return status;
}

static cl_int list_children(SqObject *parent) {
    cl_int status = add_children(parent, CL_DEVICE_TYPE_ALL);
    /* Older specifications leave custom devices out of "all", and before 1.2 the type is
     * an error. */
    if (status == CL_SUCCESS && parent->platform &&
        add_children(parent, CL_DEVICE_TYPE_CUSTOM) == CL_OUT_OF_HOST_MEMORY)
        status = CL_OUT_OF_HOST_MEMORY;
    if (status != CL_SUCCESS) free_children(parent);
    return status;
}

static cl_int children_of(SqObject *parent, SqScope scope, SqObjects *children) {
    if (!parent || parent->scope != scope) return CL_INVALID_VALUE;
    pthread_mutex_lock(&parent->lock);
    cl_int status = parent->listed ? CL_SUCCESS : list_children(parent);
    parent->listed = status == CL_SUCCESS;
    if (parent->listed) *children = (SqObjects){parent->children, parent->child_count};
    pthread_mutex_unlock(&parent->lock);
    return status;
}

cl_int sq_platforms(SqObject *loader, SqObjects *platforms) {
    return children_of(loader, SQ_SCOPE_LOADER, platforms);
}

cl_int sq_devices(SqObject *platform, SqObjects *devices) {
    return children_of(platform, SQ_SCOPE_PLATFORM, devices);
}

/* Errors are kept like values, but for a shortage, which may pass. */
static cl_int fetch(const SqObject *object, const SqProperty *property, Answer **kept) {
    Answer *answer = calloc(1, sizeof *answer);
    cl_int status = answer ? sq_ask(object, property, answer) : CL_OUT_OF_HOST_MEMORY;
    if (status == CL_SUCCESS) status = sq_decode(property, answer);
    if (status == CL_OUT_OF_HOST_MEMORY || status == CL_OUT_OF_RESOURCES) {
        answer_free(answer);
        return status;
    }
    answer->status = status;
    *kept = answer;
    return status;
}

cl_int sq_value(SqObject *object, const SqProperty *property, const SqValue **value) {
    if (!object || !property || property->scope > object->scope) return CL_INVALID_VALUE;
    while (object->scope != property->scope) object = object->parent;

    pthread_mutex_lock(&object->lock);
    Answer **kept = &object->answers[property - sq_properties];
    cl_int status = *kept ? (*kept)->status : fetch(object, property, kept);
    if (status == CL_SUCCESS) *value = &(*kept)->value;
    pthread_mutex_unlock(&object->lock);
    return status;
}
