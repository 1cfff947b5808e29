#include "api/entry.h"

#define ROW(type) [(type) - OBJECT_PLATFORM]

static const struct {
    const char *noun;
    cl_int error;
} handle_types[] = {
    ROW(OBJECT_PLATFORM) = {"platform", CL_INVALID_PLATFORM},
    ROW(OBJECT_DEVICE) = {"device", CL_INVALID_DEVICE},
    ROW(OBJECT_CONTEXT) = {"context", CL_INVALID_CONTEXT},
    ROW(OBJECT_QUEUE) = {"command queue", CL_INVALID_COMMAND_QUEUE},
    ROW(OBJECT_MEMORY) = {"memory object", CL_INVALID_MEM_OBJECT},
    ROW(OBJECT_SAMPLER) = {"sampler", CL_INVALID_SAMPLER},
    ROW(OBJECT_PROGRAM) = {"program", CL_INVALID_PROGRAM},
    ROW(OBJECT_KERNEL) = {"kernel", CL_INVALID_KERNEL},
    ROW(OBJECT_EVENT) = {"event", CL_INVALID_EVENT},
    ROW(OBJECT_COMMAND_BUFFER) = {"command buffer", CL_INVALID_COMMAND_BUFFER_KHR},
};

cl_int reject_handle(const void *handle, ObjectType type) {
    return fail(handle_types ROW(type).error, "%p is not a live %s of this platform", handle,
                handle_types ROW(type).noun);
}

cl_int check_member(const Context *context, const void *handle, ObjectType type) {
    TRY(check_handle(handle, type));
    REQUIRE(((const Object *)handle)->context == context, CL_INVALID_CONTEXT,
            "%p belongs to another context", handle);
    return CL_SUCCESS;
}

cl_int retain_handle(const char *entry_point, void *handle, ObjectType type) {
    ERROR_SCOPE(entry_point, handle);
    TRY(check_handle(handle, type));
    object_add_handle(handle);
    return CL_SUCCESS;
}

cl_int release_handle(const char *entry_point, void *handle, ObjectType type) {
    ERROR_SCOPE(entry_point, handle);
    TRY(check_handle(handle, type));
    return object_drop_handle(handle) ? CL_SUCCESS : reject_handle(handle, type);
}
