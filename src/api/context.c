#include "core/context.h"

#include "api/entry.h"
#include "api/info.h"
#include "api/platform.h"
#include "api/properties.h"
#include "core/numbers.h"

static cl_int check_settings(const cl_context_properties *list, ContextNotify *notify,
                             const void *user_data) {
    Property known[] = {{.name = CL_CONTEXT_PLATFORM}, {.name = CL_CONTEXT_INTEROP_USER_SYNC}};
    TRY(properties_read((const cl_properties *)list, known, COUNT_OF(known), CL_INVALID_PROPERTY));
    REQUIRE(!known[0].is_given || known[0].value == (uintptr_t)&the_platform, CL_INVALID_PLATFORM,
            "CL_CONTEXT_PLATFORM is not this platform");
    REQUIRE(known[1].value <= CL_TRUE, CL_INVALID_PROPERTY,
            "CL_CONTEXT_INTEROP_USER_SYNC is neither true nor false");
    REQUIRE(notify || !user_data, CL_INVALID_VALUE, "there is user data but no callback");
    return CL_SUCCESS;
}

static cl_int create(const cl_context_properties *properties, cl_uint count, Device *const *devices,
                     ContextNotify *notify, void *user_data, Context **result) {
    REQUIRE(devices && count, CL_INVALID_VALUE, "no devices are given");
    for (cl_uint i = 0; i < count; i++) TRY(check_handle(devices[i], OBJECT_DEVICE));
    Context *context = *result = context_create(devices, count);
    REQUIRE_ALLOCATED(context);
    context->notify = notify;
    context->notify_data = user_data;
    context->property_count =
        properties_keep((cl_properties *)context->properties, (const cl_properties *)properties);
    return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                           const cl_device_id *devices, ContextNotify *notify, void *user_data,
                           cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, NULL);
    Context *context = NULL;
    cl_int status = check_settings(properties, notify, user_data);
    if (!status) status = create(properties, num_devices, devices, notify, user_data, &context);
    return created(context, status, errcode_ret);
}

cl_context clCreateContextFromType(const cl_context_properties *properties, cl_device_type type,
                                   ContextNotify *notify, void *user_data, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, NULL);
    Context *context = NULL;
    Device *devices[MAX_SITES];
    cl_uint count;
    cl_int status = check_settings(properties, notify, user_data);
    if (!status) status = find_devices(type, devices, &count);
    if (!status) status = create(properties, count, devices, notify, user_data, &context);
    return created(context, status, errcode_ret);
}

cl_int clRetainContext(cl_context context) {
    return retain_handle(__func__, context, OBJECT_CONTEXT);
}

cl_int clReleaseContext(cl_context context) {
    return release_handle(__func__, context, OBJECT_CONTEXT);
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t size, void *value,
                        size_t *size_ret) {
    ENTER(context, OBJECT_CONTEXT);
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT: return INFO_VALUE(request, cl_uint, context->object.handles);
    case CL_CONTEXT_NUM_DEVICES: return INFO_VALUE(request, cl_uint, context->device_count);
    case CL_CONTEXT_DEVICES: return INFO_ARRAY(request, context->devices, context->device_count);
    case CL_CONTEXT_PROPERTIES:
        return INFO_ARRAY(request, context->properties, context->property_count);
    default: return info_unknown(name);
    }
}

cl_int clSetContextDestructorCallback(cl_context context, void (*notify)(cl_context, void *),
                                      void *user_data) {
    ENTER(context, OBJECT_CONTEXT);
    REQUIRE(notify, CL_INVALID_VALUE, "the callback is NULL");
    REQUIRE_ALLOCATED(
        destructors_add(&context->destructors, (DestructorFunction *)notify, user_data));
    return CL_SUCCESS;
}
