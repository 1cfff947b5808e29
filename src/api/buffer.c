/* Creating buffers and sub-buffers. */
#include "abi/launch.h"
#include "api/memory.h"
#include "api/properties.h"
#include "api/transfer.h"
#include "core/context.h"
#include "core/memory/residence.h"
#include "core/memory/svm.h"
#include "core/numbers.h"

static cl_int check_size(const Context *context, size_t size, const void *host_pointer) {
    REQUIRE(size && size <= largest_allocation(context), CL_INVALID_BUFFER_SIZE,
            "a buffer has from 1 to %lu bytes, not %zu", largest_allocation(context), size);
    Span shared = host_pointer ? svm_find(host_pointer, NULL) : (Span){0};
    REQUIRE(!shared.size || range_fits((uintptr_t)host_pointer - shared.start, size, shared.size),
            CL_INVALID_BUFFER_SIZE, "the buffer would reach past the end of its SVM allocation");
    return CL_SUCCESS;
}

/* Kernels may reach such a buffer without naming it, so it cannot move. It lies on the context's
 * one device, or else where all its devices reach it, as SVM does. */
static cl_int give_device_address(Memory *buffer) {
    if (buffer->object.context->device_count > 1) {
        REQUIRE(!(buffer->flags & CL_MEM_USE_HOST_PTR), CL_INVALID_OPERATION,
                "the application's memory has no device address in a context of a GPU and other "
                "devices");
        REQUIRE(memory_share(buffer), CL_MEM_OBJECT_ALLOCATION_FAILURE,
                "there is no pinned memory");
        return CL_SUCCESS;
    }
    const char *failure = residence_settle(buffer);
    REQUIRE(!failure, CL_MEM_OBJECT_ALLOCATION_FAILURE, "%s", failure);
    return CL_SUCCESS;
}

static cl_int fill_new_buffer(Memory *buffer, const void *host_pointer) {
    if (buffer->has_device_address && buffer->residence) TRY(give_device_address(buffer));
    if (!(buffer->flags & CL_MEM_COPY_HOST_PTR)) return CL_SUCCESS;
    return memory_initialize(buffer, linear_transfer(host_pointer, buffer->data, buffer->size));
}

static cl_int create_buffer(Context *context, const cl_mem_properties *properties,
                            cl_mem_flags flags, size_t size, void *host_pointer, Memory **result) {
    TRY(check_handle(context, OBJECT_CONTEXT));
    Property device_address = {.name = CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT};
    TRY(properties_read(properties, &device_address, 1, CL_INVALID_PROPERTY));
    REQUIRE(device_address.value <= CL_TRUE, CL_INVALID_PROPERTY,
            "CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT is neither true nor false");
    TRY(check_memory_flags(flags, 0));
    TRY(check_size(context, size, host_pointer));
    TRY(check_host_pointer(flags, host_pointer));

    Memory *buffer = *result =
        memory_create(context, CL_MEM_OBJECT_BUFFER, flags, size, host_pointer);
    REQUIRE(buffer, CL_MEM_OBJECT_ALLOCATION_FAILURE, "there is no memory for %zu bytes", size);
    buffer->has_device_address = device_address.value;
    buffer->property_count = properties_keep(buffer->properties, properties);
    cl_int status = fill_new_buffer(buffer, host_pointer);
    if (status != CL_SUCCESS) object_drop_handle(buffer);
    return status;
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, size_t size, void *host_pointer,
                                    cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Memory *buffer = NULL;
    cl_int status = create_buffer(context, properties, flags, size, host_pointer, &buffer);
    return created(buffer, status, errcode_ret);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_pointer,
                      cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Memory *buffer = NULL;
    cl_int status = create_buffer(context, NULL, flags, size, host_pointer, &buffer);
    return created(buffer, status, errcode_ret);
}

static cl_int create_sub_buffer(Memory *parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const cl_buffer_region *region, Memory **result) {
    TRY(check_handle(parent, OBJECT_MEMORY));
    REQUIRE(!memory_is_image(parent) && !parent->parent, CL_INVALID_MEM_OBJECT,
            "only a whole buffer can have sub-buffers");
    TRY(check_memory_flags(flags, 0));
    TRY(inherit_memory_flags(parent, &flags));
    REQUIRE(type == CL_BUFFER_CREATE_TYPE_REGION && region, CL_INVALID_VALUE, "no region is given");
    REQUIRE(region->size, CL_INVALID_BUFFER_SIZE, "the region is empty");
    TRY(check_buffer_range(parent->object.context, parent, region->origin, region->size));
    REQUIRE(region->origin % MEMORY_ALIGNMENT == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET,
            "the origin, %zu, is no multiple of %d", region->origin, MEMORY_ALIGNMENT);
    *result = memory_create_view(parent, CL_MEM_OBJECT_BUFFER, flags, region->origin, region->size);
    REQUIRE_ALLOCATED(*result);
    return CL_SUCCESS;
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void *region, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, parent);
    Memory *buffer = NULL;
    cl_int status = create_sub_buffer(parent, flags, type, region, &buffer);
    return created(buffer, status, errcode_ret);
}
