/* Calls on memory objects of any type. */
#include "api/memory.h"

#include "api/info.h"
#include "core/context.h"
#include "core/memory/residence.h"
#include "core/numbers.h"

#define HOST_ACCESS_FLAGS (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)
#define HOST_POINTER_FLAGS (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)

static bool at_most_one(cl_bitfield flags) { return !(flags & (flags - 1)); }

cl_int check_memory_flags(cl_mem_flags flags, cl_mem_flags also_allowed) {
    REQUIRE(
        !(flags & ~(KERNEL_ACCESS_FLAGS | HOST_ACCESS_FLAGS | HOST_POINTER_FLAGS | also_allowed)),
        CL_INVALID_VALUE, "0x%lx holds unknown memory flags", flags);
    REQUIRE(at_most_one(flags & KERNEL_ACCESS_FLAGS) && at_most_one(flags & HOST_ACCESS_FLAGS),
            CL_INVALID_VALUE, "the access flags in 0x%lx contradict each other", flags);
    REQUIRE(!(flags & CL_MEM_USE_HOST_PTR) || at_most_one(flags & HOST_POINTER_FLAGS),
            CL_INVALID_VALUE, "CL_MEM_USE_HOST_PTR excludes allocating and copying");
    return CL_SUCCESS;
}

cl_int check_host_pointer(cl_mem_flags flags, const void *host_pointer) {
    bool is_needed = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    REQUIRE(is_needed == (host_pointer != NULL), CL_INVALID_HOST_PTR, "%s",
            is_needed ? "the flags need a host pointer"
                      : "a host pointer needs CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR");
    return CL_SUCCESS;
}

cl_int inherit_memory_flags(const Memory *parent, cl_mem_flags *flags) {
    cl_mem_flags kernel = *flags & KERNEL_ACCESS_FLAGS;
    cl_mem_flags host = *flags & HOST_ACCESS_FLAGS;
    cl_mem_flags parent_kernel = parent->flags & KERNEL_ACCESS_FLAGS;
    cl_mem_flags parent_host = parent->flags & HOST_ACCESS_FLAGS;
    REQUIRE(!(*flags & HOST_POINTER_FLAGS), CL_INVALID_VALUE,
            "host pointer flags come from the parent");
    REQUIRE(!kernel || kernel == parent_kernel || !(parent_kernel & ~CL_MEM_READ_WRITE),
            CL_INVALID_VALUE, "the flags allow kernels more than the parent's do");
    REQUIRE(!host || host == parent_host || !parent_host || host == CL_MEM_HOST_NO_ACCESS,
            CL_INVALID_VALUE, "the flags allow the host more than the parent's do");
    *flags |= (kernel ? 0 : parent_kernel) | (host ? 0 : parent_host) |
              (parent->flags & HOST_POINTER_FLAGS);
    return CL_SUCCESS;
}

uint64_t largest_allocation(const Context *context) {
    uint64_t size = 0;
    for (cl_uint i = 0; i < context->device_count; i++)
        size = MAX(size, context->devices[i]->traits.max_allocation);
    return size;
}

cl_int check_buffer(const Context *context, const Memory *buffer) {
    TRY(check_member(context, buffer, OBJECT_MEMORY));
    REQUIRE(!memory_is_image(buffer), CL_INVALID_MEM_OBJECT, "an image is given for a buffer");
    return CL_SUCCESS;
}

cl_int check_image(const Context *context, const Memory *image) {
    TRY(check_member(context, image, OBJECT_MEMORY));
    REQUIRE(memory_is_image(image), CL_INVALID_MEM_OBJECT, "a buffer is given for an image");
    return CL_SUCCESS;
}

cl_int check_buffer_range(const Context *context, const Memory *buffer, size_t offset,
                          size_t size) {
    TRY(check_buffer(context, buffer));
    REQUIRE(range_fits(offset, size, buffer->size), CL_INVALID_VALUE,
            "%zu bytes at offset %zu do not fit a buffer of %zu", size, offset, buffer->size);
    return CL_SUCCESS;
}

/* Axes that an image lacks have extent 1, so this also demands origin 0 and region 1 there. */
cl_int check_image_box(const Context *context, const Memory *image, const size_t *origin,
                       const size_t *region) {
    TRY(check_image(context, image));
    REQUIRE(origin && region, CL_INVALID_VALUE, "the origin or the region is NULL");
    for (int axis = 0; axis < 3; axis++) {
        size_t extent = image->image.extent[axis];
        REQUIRE(region[axis] && range_fits(origin[axis], region[axis], extent), CL_INVALID_VALUE,
                "along axis %d, origin %zu and region %zu select no part of %zu pixels", axis,
                origin[axis], region[axis], extent);
    }
    return CL_SUCCESS;
}

cl_int check_host_access(const Memory *memory, cl_map_flags access) {
    REQUIRE(!(access & CL_MAP_READ) ||
                !(memory->flags & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)),
            CL_INVALID_OPERATION, "the memory object's flags forbid the host to read it");
    REQUIRE(!(access & ~CL_MAP_READ) ||
                !(memory->flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)),
            CL_INVALID_OPERATION, "the memory object's flags forbid the host to write it");
    return CL_SUCCESS;
}

cl_int check_map_flags(cl_map_flags flags) {
    REQUIRE(!(flags & ~(CL_MAP_READ | CL_MAP_WRITE)) || flags == CL_MAP_WRITE_INVALIDATE_REGION,
            CL_INVALID_VALUE, "0x%lx is no valid set of map flags", flags);
    return CL_SUCCESS;
}

cl_int check_migration_flags(cl_mem_migration_flags flags) {
    REQUIRE(!(flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)),
            CL_INVALID_VALUE, "0x%lx holds unknown migration flags", flags);
    return CL_SUCCESS;
}

cl_int clRetainMemObject(cl_mem memory) { return retain_handle(__func__, memory, OBJECT_MEMORY); }

cl_int clReleaseMemObject(cl_mem memory) { return release_handle(__func__, memory, OBJECT_MEMORY); }

cl_int clSetMemObjectDestructorCallback(cl_mem memory, void (*notify)(cl_mem, void *),
                                        void *user_data) {
    ENTER(memory, OBJECT_MEMORY);
    REQUIRE(notify, CL_INVALID_VALUE, "the callback is NULL");
    REQUIRE_ALLOCATED(
        destructors_add(&memory->destructors, (DestructorFunction *)notify, user_data));
    return CL_SUCCESS;
}

/* One for each device of the context. */
static cl_int info_device_addresses(InfoRequest request, const Memory *memory) {
    REQUIRE(memory->has_device_address, CL_INVALID_OPERATION,
            "the buffer was not created with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT");
    cl_uint count = memory->object.context->device_count;
    cl_mem_device_address_ext *addresses = request.value;
    TRY(info_reserve(request, count * sizeof *addresses));
    for (cl_uint i = 0; addresses && i < count; i++)
        addresses[i] =
            (uintptr_t)residence_address(memory, memory->object.context->devices[i], memory->data);
    return CL_SUCCESS;
}

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info name, size_t size, void *value,
                          size_t *size_ret) {
    ENTER(memory, OBJECT_MEMORY);
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_MEM_TYPE: return INFO_VALUE(request, cl_mem_object_type, memory->type);
    case CL_MEM_FLAGS: return INFO_VALUE(request, cl_mem_flags, memory->flags);
    case CL_MEM_SIZE: return INFO_VALUE(request, size_t, memory->size);
    case CL_MEM_HOST_PTR:
        return INFO_VALUE(request, void *,
                          (memory->flags & CL_MEM_USE_HOST_PTR) ? memory->data : NULL);
    case CL_MEM_MAP_COUNT: return INFO_VALUE(request, cl_uint, memory->map_count);
    case CL_MEM_REFERENCE_COUNT: return INFO_VALUE(request, cl_uint, memory->object.handles);
    case CL_MEM_CONTEXT: return INFO_VALUE(request, cl_context, memory->object.context);
    case CL_MEM_ASSOCIATED_MEMOBJECT: return INFO_VALUE(request, cl_mem, memory->parent);
    case CL_MEM_OFFSET: return INFO_VALUE(request, size_t, memory->offset);
    case CL_MEM_USES_SVM_POINTER: return INFO_VALUE(request, cl_bool, memory->is_svm);
    case CL_MEM_PROPERTIES: return INFO_ARRAY(request, memory->properties, memory->property_count);
    case CL_MEM_DEVICE_ADDRESS_EXT: return info_device_addresses(request, memory);
    default: return info_unknown(name);
    }
}

/* Objects move when a command needs them, so this only takes its place in the order. */
cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem *memories,
                                  cl_mem_migration_flags flags, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    REQUIRE(count && memories, CL_INVALID_VALUE, "no memory objects are given");
    for (cl_uint i = 0; i < count; i++)
        TRY(check_member(queue->object.context, memories[i], OBJECT_MEMORY));
    TRY(check_migration_flags(flags));
    Command command = {
        .type = CL_COMMAND_MIGRATE_MEM_OBJECTS, .memories = memories, .memory_count = count};
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}
