/* Queries on kernels. Sub-groups are runs of work-items in a group's linear order. */
#include "api/entry.h"
#include "api/info.h"
#include "api/kernel.h"
#include "core/device.h"
#include "core/numbers.h"
#include "core/programs/program.h"

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t size, void *value,
                       size_t *size_ret) {
    ENTER(kernel, OBJECT_KERNEL);
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_KERNEL_FUNCTION_NAME: return info_string(request, kernel->info->name);
    case CL_KERNEL_NUM_ARGS: return INFO_VALUE(request, cl_uint, kernel->info->argument_count);
    case CL_KERNEL_REFERENCE_COUNT: return INFO_VALUE(request, cl_uint, kernel->object.handles);
    case CL_KERNEL_CONTEXT: return INFO_VALUE(request, cl_context, kernel->object.context);
    case CL_KERNEL_PROGRAM: return INFO_VALUE(request, cl_program, kernel->program);
    case CL_KERNEL_ATTRIBUTES: return info_string(request, kernel->info->attributes);
    default: return info_unknown(name);
    }
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size,
                          void *value, size_t *size_ret) {
    static const cl_kernel_arg_address_qualifier address_spaces[] = {
        [ARGUMENT_VALUE] = CL_KERNEL_ARG_ADDRESS_PRIVATE,
        [ARGUMENT_GLOBAL] = CL_KERNEL_ARG_ADDRESS_GLOBAL,
        [ARGUMENT_CONSTANT] = CL_KERNEL_ARG_ADDRESS_CONSTANT,
        [ARGUMENT_LOCAL] = CL_KERNEL_ARG_ADDRESS_LOCAL,
        [ARGUMENT_IMAGE] = CL_KERNEL_ARG_ADDRESS_GLOBAL,
        [ARGUMENT_SAMPLER] = CL_KERNEL_ARG_ADDRESS_PRIVATE};
    ENTER(kernel, OBJECT_KERNEL);
    TRY(check_argument_index(kernel, index));
    REQUIRE(kernel->has_argument_info, CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
            "the program was built without -cl-kernel-arg-info");
    const KernelArgument *argument = &kernel->info->arguments[index];
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return INFO_VALUE(request, cl_uint, address_spaces[argument->kind]);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return INFO_VALUE(request, cl_uint, argument->access_qualifier);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return INFO_VALUE(request, cl_bitfield, argument->type_qualifiers);
    case CL_KERNEL_ARG_TYPE_NAME: return info_string(request, argument->type_name);
    case CL_KERNEL_ARG_NAME: return info_string(request, argument->name);
    default: return info_unknown(name);
    }
}

/* No device stands for the only one. */
static cl_int find_build(const Kernel *kernel, const Device *device, const DeviceTraits **traits,
                         const KernelInfo **info) {
    Program *program = kernel->program;
    if (!device && program->device_count == 1) device = program->targets[0].device;
    REQUIRE(object_is(device, OBJECT_DEVICE) && program_serving_target(program, device),
            CL_INVALID_DEVICE, "%p does not name one of the kernel's devices",
            (const void *)device);
    *traits = &device->traits;
    *info = kernel_built_for(kernel, device).info;
    if (!*info) *info = kernel->info;
    return CL_SUCCESS;
}

static size_t largest_group(const DeviceTraits *traits, const KernelInfo *info) {
    const uint32_t *required = info->required_group_size;
    size_t size = volume((size_t[]){required[0], required[1], required[2]});
    return size ? MIN(size, traits->max_group_sizes[0]) : traits->max_group_sizes[0];
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size, void *value,
                                size_t *size_ret) {
    ENTER(kernel, OBJECT_KERNEL);
    const DeviceTraits *traits;
    const KernelInfo *info;
    TRY(find_build(kernel, device, &traits, &info));
    InfoRequest request = {size, value, size_ret};
    const uint32_t *required = info->required_group_size;
    const size_t required_size[] = {required[0], required[1], required[2]};
    switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE: return INFO_VALUE(request, size_t, largest_group(traits, info));
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE: return INFO_ARRAY(request, required_size, 3);
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return INFO_VALUE(request, size_t, traits->sub_group_size);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return INFO_VALUE(request, cl_ulong, kernel_local_memory_size(kernel, info));
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return INFO_VALUE(request, cl_ulong, info->private_memory_size);
    case CL_KERNEL_GLOBAL_WORK_SIZE:
        return fail(CL_INVALID_VALUE, "only a built-in kernel has a global size");
    default: return info_unknown(name);
    }
}

static bool holds_sizes(size_t bytes) {
    return bytes && bytes % sizeof(size_t) == 0 && bytes <= 3 * sizeof(size_t);
}

static cl_int info_for_group(InfoRequest request, const DeviceTraits *traits,
                             cl_kernel_sub_group_info name, size_t input_size,
                             const size_t *local) {
    REQUIRE(local && holds_sizes(input_size), CL_INVALID_VALUE, "the input is no work-group size");
    size_t items = 1;
    for (size_t i = 0; i < input_size / sizeof *local; i++)
        items = saturating_multiply(items, local[i]);
    bool counts = name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
    return INFO_VALUE(request, size_t,
                      counts ? divide_up(items, traits->sub_group_size) : traits->sub_group_size);
}

/* All zeros if no work-group has that many sub-groups. */
static cl_int info_for_count(InfoRequest request, const DeviceTraits *traits,
                             const KernelInfo *info, size_t input_size, const size_t *count) {
    REQUIRE(count && input_size == sizeof *count, CL_INVALID_VALUE, "the input is no count");
    size_t bytes = request.value ? MIN(request.capacity, 3 * sizeof(size_t)) : 3 * sizeof(size_t);
    REQUIRE(holds_sizes(bytes), CL_INVALID_VALUE, "%zu bytes hold no work-group size", bytes);
    const uint32_t *required = info->required_group_size;
    size_t local[3] = {saturating_multiply(*count, traits->sub_group_size), 1, 1};
    for (size_t axis = 0; required[0] && axis < bytes / sizeof *local; axis++)
        local[axis] = required[axis];
    bool exists = *count && volume(local) <= traits->max_group_sizes[0] &&
                  divide_up(volume(local), traits->sub_group_size) == *count &&
                  (!required[0] || volume(local) == largest_group(traits, info));
    return info_bytes(request, exists ? local : (size_t[3]){0}, bytes);
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name,
                               size_t input_size, const void *input, size_t size, void *value,
                               size_t *size_ret) {
    ENTER(kernel, OBJECT_KERNEL);
    const DeviceTraits *traits;
    const KernelInfo *info;
    TRY(find_build(kernel, device, &traits, &info));
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
        return info_for_group(request, traits, name, input_size, input);
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
        return info_for_count(request, traits, info, input_size, input);
    case CL_KERNEL_MAX_NUM_SUB_GROUPS:
        return INFO_VALUE(request, size_t,
                          divide_up(largest_group(traits, info), traits->sub_group_size));
    case CL_KERNEL_COMPILE_NUM_SUB_GROUPS: return INFO_VALUE(request, size_t, 0);
    default: return info_unknown(name);
    }
}
